//! Servers in the simulator: what `explore` varies, their limits, and a scenario's `[[server]]`.

use crate::support::{Output, folder, tickscope, tickscope_in};

fn on_node(command: &str, code: &str) -> Output {
    tickscope_in(folder(&[("a.cjs", code)]).path(), &[command, "--host", "node", "a.cjs"])
}

#[test]
fn two_writes_arrive_joined_or_apart() {
    let code = "
        const net = require('node:net'), chunks = [];
        const server = net.createServer((socket) => { socket.write('a'); socket.end('b'); }).listen(0, () => {
          const client = net.connect(server.address().port, '127.0.0.1').on('data', (chunk) => chunks.push(chunk));
          client.on('end', () => console.log(`chunks: ${chunks.join('+')};`) ?? server.close());
        });";
    assert_eq!(on_node("run", code).lines(), ["chunks: ab;"]);
    on_node("explore", code).assert_says(&["chunks: ab;", "chunks: a+b;", "2 outcomes"]);
}

#[test]
#[ignore = "slow"]
fn the_manuals_racy_handler_fails_and_its_fix_passes() {
    let explore = |name: &str| {
        tickscope(&[
            "explore",
            "--host",
            "node",
            "--max-runs",
            "30",
            "--budget",
            "5m",
            &format!("js-fixtures/node-servers/{name}"),
        ])
    };
    let racy = explore("last-seat-buggy.cjs");
    assert_eq!(racy.status, 1);
    racy.assert_says(&["201,201", "Why:"]);
    assert_ne!(explore("last-seat-fixed.cjs").status, 1);
}

#[test]
fn no_real_socket_is_opened() {
    let real = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = real.local_addr().unwrap().port();
    let code =
        format!("require('node:net').connect({port}, '127.0.0.1').on('error', (e) => console.log(e.code))");
    assert_eq!(on_node("run", &code).lines(), ["ECONNREFUSED"]);
    real.set_nonblocking(true).unwrap();
    assert!(real.accept().is_err());
}

#[test]
fn what_needs_real_node_imports_and_says_so_when_it_is_used() {
    for call in
        ["require('node:child_process').execSync('true')", "require('node:https').get('https://a.invalid')"]
    {
        on_node("run", call).assert_says(&["tickscope doesn't supply", "--engine real"]);
    }
    on_node("run", "require('node:crypto').createCipheriv()")
        .assert_says(&["doesn't supply `crypto.createCipheriv`"]);
}

#[test]
fn a_server_that_is_left_open_is_named() {
    let output = on_node(
        "run",
        "require('node:http').createServer().listen(3000); process.on('exit', () => console.log('exit'))",
    );
    assert_eq!((output.status, &*output.stdout), (0, ""));
    output.assert_says(&["Node would not exit", "port 3000"]);
}

const NOTES: &str = "
    const notes = [];
    require('node:http').createServer(async (request, response) => {
      if (request.url === '/api/crash') throw new Error('the handler broke');
      if (request.method === 'POST') notes.push((await request.toArray()).join(''));
      response.setHeader('set-cookie', 'seen=yes; HttpOnly').end(`${notes} ${request.headers.cookie}`);
    }).listen(3000);";

fn with_back_end(command: &str, page: &str, server: &str) -> Output {
    let scenario = "[[server]]\nfile = 'api.cjs'\nurl = '/api/*'\nlatency = '10ms..200ms'\n\
                    [[route]]\nurl = '/api/scripted'\ntext = 'from the route'";
    let folder = folder(&[("page.mjs", page), ("page.scenario.toml", scenario), ("api.cjs", server)]);
    tickscope_in(folder.path(), &[command, "page.mjs"])
}

#[test]
fn a_pages_requests_reach_its_server_unless_a_route_has_them() {
    let page = "for (const [url, init] of [['/api/notes', { method: 'POST', body: 'one' }], ['/api/notes'], ['/api/scripted']])
                  console.log(await (await fetch(url, init)).text(), Math.round(performance.now() / 10));";
    let output = with_back_end("run", page, NOTES);
    assert_eq!(
        output.lines(),
        ["one undefined 21", "one seen=yes 42", "from the route 43"],
        "{}",
        output.stderr
    );
}

#[test]
#[ignore = "slow"]
fn a_race_can_span_the_page_and_its_server() {
    let page = "fetch('/api/notes', { method: 'POST', body: 'one' });
                setTimeout(async () => console.assert((await (await fetch('/api/notes')).text()).startsWith('one')), 100);";
    assert_eq!(with_back_end("run", page, NOTES).status, 0);
    let explored = with_back_end("explore", page, NOTES);
    assert_eq!(explored.status, 1);
    explored.assert_says(&["Why:", "GET /api/notes", "POST /api/notes"]);
}

#[test]
fn a_server_that_fails_or_never_listens_fails_the_run() {
    for (server, complaint) in [(NOTES, "the handler broke"), ("", "listens on no port"), ("{", "api.cjs")] {
        let output = with_back_end("run", "fetch('/api/crash').catch(() => {})", server);
        assert_ne!(output.status, 0, "{complaint}");
        output.assert_says(&[complaint]);
    }
}
