//! A host on Tokio: a real clock, an asynchronous function that talks to a real server, and tasks from threads.

use std::error::Error;
use std::net::SocketAddr;
use std::{io, thread};

use tickscope::boa_engine::{JsArgs, JsError, JsString, JsValue, NativeFunction};
use tickscope::{Runtime, Stop, TaskSource};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

const SCRIPT: &str = "
    const readings = [];
    function onReading(value) {
      if (readings.push(value) === 3) console.log('readings add up to', readings.reduce((a, b) => a + b));
    }
    setTimeout(async () => console.log('the server says', await shout('hello')), 20);
";

async fn serve(listener: TcpListener) -> io::Result<()> {
    loop {
        let (mut client, _) = listener.accept().await?;
        let mut text = String::new();
        client.read_to_string(&mut text).await?;
        client.write_all(text.to_uppercase().as_bytes()).await?;
    }
}

async fn ask(server: SocketAddr, text: String) -> io::Result<String> {
    let mut stream = TcpStream::connect(server).await?;
    stream.write_all(text.as_bytes()).await?;
    stream.shutdown().await?;
    let mut answer = String::new();
    stream.read_to_string(&mut answer).await?;
    Ok(answer)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let server = listener.local_addr()?;
    tokio::spawn(serve(listener));

    let shout = NativeFunction::from_copy_closure(move |_, args, context| {
        let text = args.get_or_undefined(0).to_string(context)?.to_std_string_lossy();
        let answer = async move { ask(server, text).await.map_err(JsError::from_rust) };
        Ok(tickscope::spawn(context, TaskSource::Network, answer)?.into())
    });
    let mut runtime = Runtime::builder()
        .real_clock()
        .extension(|context| context.register_global_callable("shout".into(), 1, shout))
        .build()?;
    runtime.eval(SCRIPT)?;

    for value in [1, 2, 3] {
        // The loop isn't finished until every sender is dropped.
        let sender = runtime.sender(TaskSource::Custom("sensor"));
        thread::spawn(move || {
            sender.send(move |context| {
                let listener = context.global_object().get(JsString::from("onReading"), context)?;
                listener.to_object(context)?.call(&JsValue::undefined(), &[value.into()], context).map(drop)
            })
        });
    }

    assert_eq!(runtime.run_async().await, Stop::Finished);
    let output = runtime.output();
    print!("{output}");
    assert!(output.contains("readings add up to 6\n") && output.contains("the server says HELLO\n"));
    Ok(())
}

#[test]
fn it_runs() -> Result<(), Box<dyn Error>> {
    main()
}
