//! Folders as pages, source maps, and Vite's source.

use crate::support::{Output, folder, tickscope_in};

fn run(files: &[(&str, &str)], args: &[&str]) -> Output {
    tickscope_in(folder(files).path(), args)
}

const PAGE: &str = r#"<script type="module" src="/assets/app.js"></script>"#;
/// A package's function, and a call of it from line 3 of `src/main.js`.
const BUNDLE: &str =
    "const l=f=>setTimeout(f);l(()=>{console.log('é');null.x});\n//# sourceMappingURL=app.js.map";
const MAP: &str = r#"{ "version": 3, "names": [], "mappings": "AAAA,yBCEA,wBACE",
  "sources": ["../../node_modules/later/index.js", "../../src/main.js"],
  "sourcesContent": ["export const later = (f) => setTimeout(f);", "import { later } from 'later';\n\nlater(() => {\n  null.x;\n});"] }"#;

fn run_built(map: &str, args: &[&str]) -> Output {
    let files = [
        ("package.json", "{}"),
        ("dist/index.html", PAGE),
        ("dist/assets/app.js", BUNDLE),
        ("dist/assets/app.js.map", map),
    ];
    run(&files, args)
}

#[test]
fn a_folder_is_a_page_whose_places_are_in_its_sources() {
    for map in [MAP.to_owned(), format!("\u{feff}{}", MAP.replace('\n', "\r\n")), format!(")]}}'\n{MAP}")] {
        let output = run_built(&map, &["dist/"]);
        assert_eq!((output.status, output.lines()), (1, vec!["é"]));
        output.assert_says(&["src/main.js:4:3", "  null.x;"]);
    }
    run_built(MAP, &["explain", "dist"]).assert_says(&["src/main.js:3, in later"]);
}

#[test]
fn a_folder_starts_at_its_slash_and_a_file_at_its_name() {
    let files = [("index.html", "<script type=module>console.log(location.pathname)</script>")];
    assert_eq!(run(&files, &["."]).lines(), ["/"]);
    assert_eq!(run(&files, &["index.html"]).lines(), ["/index.html"]);
}

#[test]
fn an_inline_map_works_too() {
    let inline =
        format!("data:application/json,{}", MAP.replace("../../", "").replace('\n', "").replace('"', "%22"));
    let bundle = BUNDLE.replace("app.js.map", &inline);
    run(&[("app.js", &bundle)], &["app.js"]).assert_says(&["src/main.js:4:3"]);
}

#[test]
fn a_map_that_cannot_be_used_is_named_and_the_run_goes_on() {
    let index_map = r#"{ "version": 3, "sections": [] }"#;
    let large = " ".repeat((64 << 20) + 1);
    for (map, cause) in [(&MAP[..60], "not a valid source map"), (index_map, "index map"), (&large, "64 MiB")]
    {
        let output = run_built(map, &["dist"]);
        assert_eq!(output.lines(), ["é"]);
        output.assert_says(&["dist/assets/app.js.map", cause, "dist/assets/app.js:1:"]);
    }
    run(&[("app.js", BUNDLE)], &["app.js"]).assert_says(&["cannot read app.js.map", "--sourcemap"]);
    run(&[("app.js", &"0;".repeat(11_000))], &["app.js"])
        .assert_says(&["looks like a bundle", "--sourcemap"]);
}

#[test]
fn a_pages_missing_script_fails_with_its_likely_cause() {
    let page = run_built(MAP, &["dist/index.html"]);
    assert_eq!(page.status, 1);
    page.assert_says(&["cannot load /assets/app.js", "the file is in dist"]);
    assert!(!page.stderr.contains("[[route]]"), "{}", page.stderr);

    let based = [("index.html", r#"<script src="/shop/app.js"></script>"#), ("app.js", "")];
    run(&based, &["."]).assert_says(&["served under /shop/", "--base /"]);
    let expected = [("index.html", r#"<script src="/a.js" onerror="console.log('none')"></script>"#)];
    let output = run(&expected, &["."]);
    assert_eq!((output.status, output.lines()), (0, vec!["none"]));
    run_built(MAP, &["."]).assert_says(&["no index.html", "dist has one"]);
}

#[test]
fn vites_source_runs() {
    let main = "import './a.css'; import classes from './b.module.css'; import logo from '@/logo.png';
        import icon from '/icon.svg'; import raw from './a.css?raw'; import { name } from '../package.json';
        const { MODE, VITE_API, SECRET } = import.meta.env;
        console.log(getComputedStyle(document.body).visibility, classes.card, logo, icon, raw.length, name);
        console.log(MODE, VITE_API, SECRET, process.env.NODE_ENV, <b />);";
    let files = [
        ("package.json", r#"{ "name": "shop", "devDependencies": { "vite": "*" } }"#),
        ("tsconfig.json", r#"{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }"#),
        (
            "tsconfig.app.json",
            r#"{ /* ours */ "compilerOptions": { "jsxImportSource": "tiny", "paths": { "@/*": ["./src/*"] } }, "include": ["src"] }"#,
        ),
        ("node_modules/tiny/jsx-runtime.js", "export const jsx = (tag) => `<${tag}>`;"),
        (".env", "VITE_API=/api # ours\nSECRET=1"),
        ("index.html", r#"<script type="module" src="/src/main.tsx"></script>"#),
        ("public/icon.svg", "<svg/>"),
        ("src/main.tsx", main),
        ("src/a.css", "body { visibility: hidden }"),
        ("src/b.module.css", ".card { margin: .5em }"),
        ("src/logo.png", "\0"),
    ];
    let output = run(&files, &["."]);
    assert_eq!(
        output.lines(),
        ["hidden card /src/logo.png /icon.svg 27 shop", "production /api undefined production <b>"],
        "{}",
        output.stderr
    );
}

#[test]
fn vites_variables_conditions_and_extensions_apply() {
    let main = "import mode from 'lib'; import picked from './pick';
        console.log(mode, picked, document.title, import.meta.env.VITE_API, import.meta.env.VITE_PRICE);";
    let exports = r#"{ "exports": { "production": "./production.js", "default": "./other.js" } }"#;
    let files = [
        ("package.json", r#"{ "devDependencies": { "vite": "*" } }"#),
        (".env", "HOST=shop\nVITE_API=//${HOST}/${PATH:-v1}\nVITE_PRICE=\\$5\nVITE_LOOP=$VITE_LOOP"),
        (
            "index.html",
            r#"<title>%VITE_API% %MODE% %HOST%</title><script type="module" src="/main.js"></script>"#,
        ),
        ("main.js", main),
        ("pick.mjs", "export default 'mjs'"),
        ("pick.js", "export default 'js'"),
        ("node_modules/lib/package.json", exports),
        ("node_modules/lib/production.js", "export default 'production'"),
        ("node_modules/lib/other.js", "export default 'other'"),
    ];
    let output = run(&files, &["."]);
    assert_eq!(
        output.lines(),
        ["production mjs //shop/v1 production %HOST% //shop/v1 $5"],
        "{}",
        output.stderr
    );
}

#[test]
fn a_program_and_a_test_find_the_same_module() {
    let test = "import { test } from 'node:test'; import './main.ts'; test('a', () => {})";
    let files = [
        ("m.mts", "export default 1 as number"),
        ("main.ts", "import one from './m.mjs'; console.log(one)"),
        ("a.test.ts", test),
    ];
    for host in ["chromium", "node"] {
        assert_eq!(run(&files, &["--host", host, "main.ts"]).lines(), ["1"]);
    }
    let output = run(&files, &["run", "a.test.ts", "--test", "a"]);
    assert_eq!((output.status, output.lines()), (0, vec!["1"]), "{output:?}");
}

#[test]
fn what_needs_a_build_says_so() {
    for (specifier, advice) in
        [("./App.vue", "build first"), ("@/a", "`paths`"), ("./a.js?worker", "build first")]
    {
        let main = format!("import '{specifier}';");
        run(&[("main.js", &main), ("App.vue", "<template/>"), ("a.js", "")], &["main.js"])
            .assert_says(&[advice]);
    }
}

#[test]
fn decorators_work_or_are_named() {
    let code =
        "const loud = (_: any, key: string) => console.log(key);\nclass A { @loud run() {} @loud size = 1 }";
    let legacy = r#"{ "compilerOptions": { "experimentalDecorators": true } }"#;
    assert_eq!(run(&[("a.ts", code), ("tsconfig.json", legacy)], &["a.ts"]).lines(), ["run", "size"]);
    run(&[("a.ts", code)], &["a.ts"]).assert_says(&["doesn't supply standard decorators", "a.ts:2:11"]);
}

#[test]
fn the_default_locale_is_not_the_machines() {
    let code = "console.log((1234.5).toLocaleString(), ['z', 'ä'].sort(new Intl.Collator().compare)[0], 'ä'.localeCompare('z'))";
    let output = crate::support::command(&crate::support::repository(), &["-e", code])
        .env("LANGUAGE", "sv_SE")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "1,234.5 ä -1\n");
}

#[test]
fn an_absent_part_of_intl_is_reported_when_it_is_used_and_not_when_it_is_copied() {
    let copy = "Object.getOwnPropertyNames(Intl).map((name) => Intl[name]);";
    assert_eq!(run(&[("a.js", copy)], &["a.js"]).stderr, "");
    run(&[("a.js", "new Intl.DisplayNames()")], &["a.js"]).assert_says(&["doesn't supply Intl.DisplayNames"]);
}

#[test]
fn a_package_sees_what_a_test_does_to_its_prototype() {
    let main = "import { A, read } from 'a'; read(); delete A.prototype.first; read(); A.prototype.first = () => 3; read();
        console.log(Reflect.ownKeys(A.prototype).join(), Reflect.ownKeys(Object.getOwnPropertyDescriptors(A.prototype)).length);";
    let package = "export class A { first() { return 1 } second() { return 2 } }
        const a = new A(); export const read = () => console.log(a.first?.(), a.second());";
    let ran = run(&[("main.js", main), ("node_modules/a/index.js", package)], &["main.js"]);
    assert_eq!(ran.stdout, "1 2\nundefined 2\n3 2\nconstructor,second,first 3\n");
}
