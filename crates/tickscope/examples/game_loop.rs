//! The host owns the frames: in each, it runs a bounded number of tasks, and then renders.

use std::time::Duration;

use tickscope::boa_engine::JsString;
use tickscope::{Error, Runtime, Stop};

const FRAME: Duration = Duration::from_millis(20);
const TASKS_PER_FRAME: usize = 100;

const GAME: &str = "
    var x = 0;
    let speed = 1;
    setTimeout(() => { speed = 4; console.log('boost'); }, 50);
    requestAnimationFrame(function update() {
      x += speed;
      if (x < 20) requestAnimationFrame(update);
      else console.log('goal');
    });
";

fn main() -> Result<(), Error> {
    let mut runtime = Runtime::builder()
        .manual_frames()
        .on_render(|time, context| {
            let x = context.global_object().get(JsString::from("x"), context)?.to_length(context)?;
            println!("{:>4} ms {}o", time.as_millis(), "·".repeat(x as usize));
            Ok(())
        })
        .build()?;
    runtime.eval(GAME)?;

    let mut frames = 0;
    while !runtime.output().contains("goal") {
        frames += 1;
        let next_frame = FRAME * frames;
        for _ in 0..TASKS_PER_FRAME {
            let is_due = runtime.next_deadline().is_some_and(|due| due < next_frame);
            if !is_due || runtime.step() != Stop::Stepped {
                break;
            }
        }
        // A real game would use `real_clock`, and wait for the display here.
        runtime.advance(next_frame.saturating_sub(runtime.now()));
        if let Stop::Halted(error) = runtime.render() {
            return Err(error);
        }
    }
    assert_eq!((frames, &*runtime.output()), (7, "boost\ngoal\n"));
    Ok(())
}

#[test]
fn it_runs() -> Result<(), Error> {
    main()
}
