//! Each defect, on a bare Boa and with the workarounds. When the first assertion fails, that workaround can go.

use std::panic::{AssertUnwindSafe, catch_unwind};

use boa_engine::{Context, JsResult, JsValue, Module, Source};
use oxc::allocator::Allocator;

use super::{Compiled, Dialect, Goal, Spans, Syntax, compile, install, with_room_to_parse};

/// The value of the function whose body is `code`, or the message of what it throws.
fn harness(code: &str) -> String {
    format!("try {{ String((function () {{ {code} }})()) }} catch (error) {{ error.message }}")
}

fn text(result: JsResult<JsValue>) -> String {
    match result {
        Ok(value) => value.as_string().expect("a string").to_std_string_lossy(),
        Err(error) => error.to_string(),
    }
}

fn bare(code: &str) -> String {
    let run = || text(with_room_to_parse(|| Context::default().eval(Source::from_bytes(&harness(code)))));
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| "a panic".into())
}

fn compiled(code: &str, goal: Goal, guarded: &Spans) -> Option<(Compiled, Context)> {
    let mut context = Context::default();
    install(Dialect { json_errors_have_lines: true, has_temporal: false }, None, &mut context).unwrap();
    let (arena, code) = (Allocator::default(), code.into());
    let syntax = Syntax::parse(&arena, &code, goal);
    let (compiled, _) =
        with_room_to_parse(|| compile(&syntax, "#0", guarded, Vec::new, &mut context)).ok()?;
    Some((compiled, context))
}

fn fixed(code: &str, guarded: &Spans) -> String {
    let Some((Compiled::Script(script), mut context)) = compiled(&harness(code), Goal::Script, guarded)
    else {
        panic!("`{code}` doesn't compile");
    };
    text(script.evaluate(&mut context))
}

/// `name: code => V8's value`. What is fixed `everywhere` is so in a package and in `new Function` too.
macro_rules! defects {
    ($reach:ident: $($name:ident: $code:literal => $value:literal,)*) => {$(
        #[test]
        fn $name() {
            assert_ne!(bare($code), $value, "Boa no longer has this defect");
            $reach($code, $value);
        }
    )*};
}

fn in_own_code(code: &str, value: &str) {
    assert_eq!(fixed(code, &Spans::All), value);
    let dynamic = format!("return new Function({})()", serde_json::Value::from(code));
    assert_eq!(fixed(&dynamic, &Spans::None), value, "in `new Function`");
}

fn everywhere(code: &str, value: &str) {
    in_own_code(code, value);
    assert_eq!(fixed(code, &Spans::None), value, "in a package");
}

defects! { everywhere:
    left_operand_is_read_late: "let i = 1; return i + i++" => "2",
    comparison_is_read_late: "let a = 1; if (a < (a = 5)) return 'less'" => "less",
    hypot_is_not_v8s: "return Math.hypot(2, 3)" => "3.6055512754639896",
    postfix_is_not_converted: "let s = '1'; return typeof s++" => "number",
    cache_outlives_a_delete:
        "const p = { x: 1 }, c = Object.create(p), get = () => c.x; get(); delete p.x; p.y = 9; return get()" => "undefined",
    cache_outlives_a_neighbour:
        "const p = { w: 0, x: 1, y: 2 }, c = Object.create(p), get = () => c.x; get(); delete p.w; return get()" => "1",
    cache_of_a_pattern_outlives_a_neighbour:
        "const p = { w: 0, x: 1, y: 2 }, c = Object.create(p), get = ({ x }) => x; get(c); delete p.w; return get(c)" => "1",
    cache_outlives_a_spy:
        "class A { m() { return 'a' } } class B extends A {} const b = new B(), key = 'm', seen = [], call = () => seen.push(b.m());
         for (const it of 'xy') { B.prototype[key] = () => it; call(); delete B.prototype[key]; B.prototype[it] = () => 0; call() }
         return seen" => "x,a,y,a",
    cache_outlives_a_change_of_kind:
        "class A { get w() { return 0 } x() { return 1 } y() { return 2 } } const a = new A(), get = () => [a.w, a.x()]; get();
         Object.defineProperty(A.prototype, 'w', { value: 5 }); return [get(), Reflect.ownKeys(A.prototype).length]" => "5,1,4",
    cache_outlives_a_getter_that_deletes:
        "const key = 'x', o = { get x() { delete this[key]; return (this[key] = 1) }, y: 7 }, get = () => o.x; get(); return get()" => "1",
    cache_outlives_a_setter:
        "const key = 'x', o = { set x(value) { Object.defineProperty(this, key, { value, writable: true }) }, y: 7 };
         for (const it of [1, 2]) o.x = it; return JSON.stringify(o)" => r#"{"x":2,"y":7}"#,
    cached_write_ignores_freeze:
        "const o = Math, set = (it) => { o.x = it }; set(1); set(2); Object.freeze(o); set(3); return o['x']" => "2",
    stored_huge_product_is_all_ones: "const bytes = new Uint8Array(1), n = 1e11; bytes[0] = n * n; return bytes" => "0",
    cache_outlives_a_getter:
        "let runs = 0; class A { get x() { Object.defineProperty(this, 'x', { value: ++runs, configurable: true }); return runs } }
         const a = new A(), get = () => a.x; get(); return get()" => "1",
    cache_outlives_a_getter_of_any_name:
        "const key = 'x', o = { get [key]() { const value = []; Object.defineProperty(this, key, { value }); return value } };
         const get = () => o.x; return get() === get()" => "true",
    cache_outlives_an_inherited_getter:
        "const key = 'x', p = { get [key]() { const value = []; Object.defineProperty(this, key, { value }); return value } };
         const o = Object.create(p), get = () => o.x; return get() === get()" => "true",
    parameter_leaks_from_a_case:
        "const a = 1; return (() => { switch (2) { case [1].some((a) => ({ a }).a): break; default: return a } })()" => "1",
    class_has_no_text: "class A { m() {} } { class A { n() {} } return A }" => "class A { n() {} }",
    this_is_lost_in_nested_arrows: "return (function () { return (() => (() => this.a)())() }).call({ a: 1 })" => "1",
    computed_name_captures_nothing:
        "return typeof ((Symbol) => function () { return class { [Symbol.x]() {} } })({ x: 'a' })().prototype.a" => "function",
    logical_assignment_misleads_the_next: "var a = 1, b = 0; (() => { b = [a ??= 2] })(); return `${a} ${b}`" => "1 1",
    typed_copy_is_clamped: "return new Uint8Array(new Uint16Array([1000]))" => "232",
    optimizer_keeps_a_receiver: "const o = { f() { return this === o } }; return (true && o.f)()" => "false",
    sort_panics:
        "const rows = Array.from({ length: 60 }, (_, i) => (i % 3 ? { rank: (i * 37) % 60 } : {}));
         return rows.sort((a, b) => a.rank - b.rank).length" => "60",
    sort_compares_otherwise: "const asked = []; [3, 1, 2].sort((a, b) => (asked.push(`${a}${b}`), a - b)); return asked" => "13,21,23,21",
    typed_sort_compares_otherwise: "return new Uint8Array([3, 1, 2]).sort((a, b) => a > b)" => "1,2,3",
    dates_must_be_standard: "return Date.parse('Jan 5, 2020')" => "1578182400000",
    zone_has_no_name: "return new Date(0).toTimeString().endsWith(')')" => "true",
    last_match_is_not_kept: r"/(\d+)/.test('a12'); return RegExp.$1" => "12",
    source_is_escaped_twice: r"return /a\/b/.source" => r"a\/b",
    dynamic_function_has_no_text: "return new Function('a', 'return a')" => "function anonymous(a\n) {\nreturn a\n}",
    json_error_differs: "JSON.parse('<html>')" => "Unexpected token '<', \"<html>\" is not valid JSON",
    length_leaves_the_items: "const list = []; for (const it of 'ab') { list.push(it); list.length = 0 } return list[0]" => "undefined",
    rest_keeps_a_nested_key: "const { a: { b }, ...rest } = { a: {}, c: 1 }; return Object.keys(rest)" => "c",
    computed_key_refuses_a_default: "let a; eval('({ [1]: a = 2 } = {})'); return a" => "2",
    computed_key_refuses_a_pattern: "return eval('({ [0]: [a] }) => a')([[1]])" => "1",
    field_cannot_change_a_static: "class A { static n = 0; id = A.n++ } new A(); return new A().id" => "1",
    super_in_a_field_is_static: "class A { m() { return 1 } } class B extends A { v = super.m() } return new B().v" => "1",
    super_in_a_private_getter_is_own:
        "class A { get x() { return 1 } } class B extends A { get x() { return 2 } get #p() { return super.x } m() { return this.#p } }
         return new (class extends B {})().m()" => "1",
    symbol_is_no_weak_key: "const key = Symbol(); return new WeakMap([[key, 1]]).get(key)" => "1",
    shared_group_name_matches_nothing: r"return /(?:(?<x>a)|(?<x>b))\k<x>/.exec('abb')[0]" => "bb",
    var_resets_a_parameter: "return ((a, b = 2) => { var a; return a })(1)" => "1",
    closure_in_a_computed_name_has_no_scope:
        "let a = 5, get; class A { [(get = function (n) { return a + n }, 'm')]() {} } return get(1)" => "6",
    discarded_return_wins: "try { return 1 } finally { l: try { return 2 } finally { break l } }" => "1",
    error_from_a_catch_is_lost:
        "try { try { throw 1 } catch { throw 2 } finally { try { throw 3 } catch {} } } catch (error) { return error }" => "2",
    labelled_break_leaves_an_iterator:
        "const seen = []; for (const a of 'ab') { l: for (const b of 'c') for (const c of 'de') break l; seen.push(a) } return seen" => "a,b",
    returned_generator_leaves_an_iterator_open:
        "let closed = false; function* inner() { try { yield } finally { closed = true } }
         const [first] = (function* () { for (const it of inner()) yield it })(); return closed" => "true",
    template_converts_late: "const list = [1, 2]; return `${list} ${list.pop()}`" => "1,2 2",
    target_in_parentheses_is_refused: "let a; eval('[(a)] = [1]'); return a" => "1",
    quotient_has_no_negative_zero: "const [a, b] = [0, -3]; return 1 / (a / b)" => "-Infinity",
    remainder_panics: "const [a, b] = [-2147483648 | 0, -1 | 0]; return a % b" => "0",
    power_is_inexact: "const n = 308; return 10 ** n" => "1e+308",
    deletion_undoes_attributes:
        "const o = { a: 1, b: 2, c: 3 }; Object.defineProperty(o, 'b', { enumerable: false }); delete o.a; return Object.keys(o)" => "c",
    finally_resumes_the_wrong_loop:
        "const it = (function* () { for (const a of 'ab') try { for (const b of 'cd') yield a + b } finally { continue } })();
         it.next(); return it.return().value" => "bc",
    finally_resumes_the_wrong_keys:
        "const it = (function* () { for (const a in { x: 1, y: 2 }) try { for (const b in 'cd') yield a + b } finally { continue } })();
         it.next(); return it.return().value" => "y0",
    discarded_return_value_comes_back:
        "const it = (function* () { try { try { yield } finally { throw 1 } } catch {} })(); it.next(); return it.return(7).value" => "undefined",
    computed_field_has_a_static_super:
        "const key = 'k'; class A { get x() { return 1 } } class B extends A { [key] = super.x } return new B().k" => "1",
    own_name_is_assigned_in_silence: "'use strict'; (function f() { f = 1 })()" => "Assignment to constant variable.",
    leading_comma_is_refused: "return eval('let a = 1\\n, b = 2\\n, c = 3; c')" => "3",
    repeat_has_other_limits: "'ab'.repeat(-1)" => "Invalid count value: -1",
    clear_ends_an_iteration:
        "const set = new Set([1]), seen = []; for (const it of set) { seen.push(it); if (it < 2) { set.clear(); set.add(2) } } return seen" => "1,2",
    exponential_rounds_to_even: "return (12345).toExponential(3)" => "1.235e+4",
    precision_loses_small_numbers: "return (1e-110).toPrecision(3)" => "1.00e-110",
    long_integer_is_inexact: "return parseInt('123456789012345678901234567890')" => "1.2345678901234568e+29",
    inf_is_a_number: "return Number('-inf')" => "NaN",
    huge_number_is_all_ones: "return [new Uint8Array([1e21]), String.fromCharCode(1e21).charCodeAt(0)]" => "0,0",
    json_has_128_levels: "return JSON.parse('['.repeat(200) + '1' + ']'.repeat(200))" => "1",
    json_refuses_valid_text: r#"return JSON.parse('["\\ud83d", 1e400]')[1]"# => "Infinity",
    non_word_has_letters: r"return 'task list'.replace(/[\W_]+/gi, '-')" => "task-list",
    surrogate_escapes_are_joined: r"return /\ud83d\ude00/.test('😀')" => "true",
    surrogate_range_is_refused: r"return new RegExp('[\\ud83c\\udf00-\\udfff]').test('\udf01')" => "true",
    regexp_prototype_has_a_key: "return Object.keys(RegExp.prototype).length" => "0",
    callee_is_not_named: "const pot = {}; pot.pour()" => "pot.pour is not a function",
    constructor_is_not_named: "const Pot = 1; new Pot()" => "Pot is not a constructor",
    captured_variable_is_called_undefined: "(() => tea)(); let tea" => "Cannot access 'tea' before initialization",
    constant_error_differs: "const milk = 1; milk = 2" => "Assignment to constant variable.",
}

defects! { in_own_code:
    stored_huge_number_is_all_ones: "const bytes = new Uint8Array(1), n = 1e21; bytes[0] = n; return bytes" => "0",
    loop_variable_is_not_checked: "for (a of [1]); let a" => "Cannot access 'a' before initialization",
    skipped_case_is_not_checked: "switch (1) { case 0: let a; case 1: a = 1 }" => "Cannot access 'a' before initialization",
    skipped_constant_is_not_checked: "switch (1) { case 0: const a = 1; case 1: return a }" => "Cannot access 'a' before initialization",
    local_variable_is_not_named: "tea; let tea" => "Cannot access 'tea' before initialization",
    parameter_is_not_named: "((a = b, b = 1) => a)()" => "Cannot access 'b' before initialization",
    assigned_parameter_is_not_checked: "((a = ([a] = [1])) => a)()" => "Cannot access 'a' before initialization",
    read_is_not_described: "const cup = null; cup.size" => "Cannot read properties of null (reading 'size')",
    write_is_not_described: "const cup = {}; cup.lid.on = 1" => "Cannot set properties of undefined (setting 'on')",
    iterable_is_not_named: "const cups = 2; for (const cup of cups);" => "cups is not iterable",
    pattern_is_not_described: "let cup; const { size } = cup" => "Cannot destructure property 'size' of 'cup' as it is undefined.",
}

#[test]
fn modules_are_refused() {
    for code in ["import { of } from 'rxjs'; of(1);", "const x = 1; export { x }"] {
        assert!(
            Module::parse(Source::from_bytes(code), None, &mut Context::default()).is_err(),
            "Boa takes {code}"
        );
        assert!(compiled(code, Goal::Module, &Spans::None).is_some());
    }
}

#[test]
fn using_never_disposes() {
    let code = "let closed = false; { using it = { [Symbol.dispose]() { closed = true } } } return closed";
    assert_ne!(bare(code), "true");
    assert!(compiled(&harness(code), Goal::Script, &Spans::None).is_none());
}

#[test]
fn await_has_no_position() {
    let code = "const p = Promise.resolve(); let stack;
        Object.defineProperty(p, 'constructor', { get() { stack = new Error().stack; return Promise } });
        (async function waiter() {
            await p })(); return /waiter.*?:(\\d+):/.exec(stack)[1]";
    assert_eq!(bare(code), "3", "Boa now gives the line of the `await`, and not of the function's brace");
}

/// The fixed count is in `js-fixtures/language/return-through-yield-star.js`.
#[test]
fn return_through_delegation_is_late() {
    let code = "var ticks = 0, seen; const count = () => ++ticks < 20 && Promise.resolve().then(count);
        const it = (async function* () { yield* (async function* () { yield })() })();
        it.next(); it.return().then(() => (seen = ticks)); Promise.resolve().then(count);";
    let mut context = Context::default();
    context.eval(Source::from_bytes(code)).unwrap();
    context.run_jobs().unwrap();
    assert_eq!(text(context.eval(Source::from_bytes("String(seen)"))), "6", "V8 takes one tick less");
}

#[test]
fn edits_leave_a_function_its_text() {
    let function = "(a, i) => a.b.c[i++] + i + i++ + [...a]";
    assert_eq!(fixed(&format!("return {function}"), &Spans::All), function);
    assert_eq!(fixed(&format!("return eval('{function}')"), &Spans::All), function);
}
