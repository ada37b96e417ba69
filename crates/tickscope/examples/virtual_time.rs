//! Tests an hour of retries in milliseconds, and then in every order.

use std::time::Duration;

use tickscope::explore::Explorer;
use tickscope::{Error, Program, Runtime, Scenario};

const CLIENT: &str = "
    const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    async function upload() {
      for (let minutes = 4; ; minutes *= 2) {
        const response = await Promise.race([fetch('/upload'), sleep(1000)]);
        if (response?.ok) return console.log('uploaded');
        console.log(`retry in ${minutes} minutes`);
        await sleep(minutes * 60_000);
      }
    }
    upload();
";

/// The fifth request is the first to succeed, and it may be slow.
const SERVER: &str = r#"
    [[route]]
    url = "/upload"
    latency = "100ms"
    replies = [
      { status = 503 }, { status = 503 }, { status = 502 }, { status = 503 },
      { status = 200, latency = "200ms..1500ms" },
      { status = 200 },
    ]
"#;

fn main() -> Result<(), Error> {
    let program = Program::new("client.js", CLIENT);
    let scenario = Scenario::parse("server.toml", SERVER)?;
    let builder = || Runtime::builder().scenario(scenario.clone());

    let mut runtime = builder().build()?;
    runtime.start(&program)?;
    runtime.advance(Duration::from_secs(59 * 60));
    assert!(!runtime.output().contains("uploaded"));
    runtime.run();
    print!("{}", runtime.output());
    println!("that took {} virtual minutes", runtime.now().as_secs() / 60);
    assert!(runtime.output().ends_with("retry in 32 minutes\nuploaded\n"));

    // A slow success loses the race against the deadline, and the client uploads a second time.
    let report = Explorer::new().explore(&program, builder)?;
    for outcome in &report.outcomes {
        println!("{} retries with the schedule {}", outcome.lines.len() - 1, outcome.schedule);
    }
    assert!(report.all_pass());
    assert_eq!(report.outcomes.iter().map(|outcome| outcome.lines.len() - 1).collect::<Vec<_>>(), [4, 5]);
    Ok(())
}

#[test]
fn it_runs() -> Result<(), Error> {
    main()
}
