//! What a host adds: tasks from other threads, futures, classes and input.

use std::cell::RefCell;
use std::thread;

use tickscope::boa_engine::class::{Class, ClassBuilder};
use tickscope::boa_engine::{
    Context, JsData, JsNativeError, JsResult, JsValue, NativeFunction, Source, js_string,
};
use tickscope::boa_gc::{Finalize, Trace};
use tickscope::{Runtime, Stop, TaskSource};

use crate::started;

#[test]
#[ignore = "slow"]
fn four_threads_lose_no_task_and_keep_their_order() {
    const EACH: u32 = 100_000;
    #[derive(Default)]
    struct Received(RefCell<[u32; 4]>);

    let mut runtime = Runtime::builder().build().unwrap();
    runtime.context().insert_data(Received::default());
    for thread in 0..4 {
        let sender = runtime.sender(TaskSource::Custom("feed"));
        thread::spawn(move || {
            (0..EACH).try_for_each(|number| {
                sender.send(move |context| {
                    let next = &mut context.get_data::<Received>().unwrap().0.borrow_mut()[thread];
                    *next += u32::from(*next == number);
                    Ok(())
                })
            })
        });
    }
    assert_eq!(runtime.run(), Stop::Finished);
    assert_eq!(*runtime.context().get_data::<Received>().unwrap().0.borrow(), [EACH; 4]);
}

#[test]
fn a_sender_that_outlives_its_runtime_gets_an_error() {
    let sender = Runtime::builder().build().unwrap().sender(TaskSource::Media);
    assert!(sender.send(|_| Ok(())).is_err());
}

#[test]
fn a_hosts_tasks_and_futures_appear_in_the_trace() {
    let query = NativeFunction::from_fn_ptr(|_, _, context| {
        let failure = async { JsResult::<i32>::Err(JsNativeError::error().with_message("locked").into()) };
        Ok(tickscope::spawn(context, TaskSource::Custom("database"), failure)?.into())
    });
    let builder = Runtime::builder().traced();
    let builder =
        builder.extension(|context| context.register_global_callable(js_string!("query"), 0, query));
    let mut runtime = started(builder, "\nquery().catch((error) => console.log(error.message))");
    let log = |context: &mut Context| context.eval(Source::from_bytes("console.log('tick')")).map(drop);
    runtime.sender(TaskSource::Custom("sensor")).send(log).unwrap();

    assert_eq!((runtime.run(), &*runtime.output()), (Stop::Finished, "tick\nlocked\n"));
    let steps = runtime.trace().unwrap().steps;
    let tasks: Vec<_> = steps
        .iter()
        .filter_map(|step| Some((step.source.as_deref()?, step.site.as_ref().map(|it| it.line))))
        .collect();
    assert_eq!(tasks, [("sensor", None), ("database", Some(2))]);
}

#[derive(Debug, Trace, Finalize, JsData)]
struct Door;

impl Class for Door {
    const NAME: &'static str = "Door";

    fn init(class: &mut ClassBuilder<'_>) -> JsResult<()> {
        class.method(
            js_string!("knock"),
            0,
            NativeFunction::from_fn_ptr(|_, _, _| Ok(js_string!("come in").into())),
        );
        Ok(())
    }

    fn data_constructor(_: &JsValue, _: &[JsValue], _: &mut Context) -> JsResult<Self> {
        Ok(Self)
    }
}

#[test]
fn a_host_adds_classes_and_takes_the_console() {
    let (sink, printed) = std::sync::mpsc::channel();
    let builder = Runtime::builder().console(move |_, text| sink.send(text.to_owned()).unwrap());
    let runtime =
        started(builder.extension(Context::register_global_class::<Door>), "console.log(new Door().knock())");
    assert_eq!(
        (printed.try_iter().collect::<String>(), runtime.output()),
        ("come in\n".into(), String::new())
    );
}

#[cfg(feature = "dom")]
#[test]
fn injected_input_is_real_input() {
    let code = "
        document.body.innerHTML = '<input>';
        for (const type of ['click', 'change']) addEventListener(type, (e) => console.log(type, e.isTrusted, e.target.value));";
    let mut runtime = started(Runtime::builder(), code);
    runtime.click("input");
    runtime.type_text("input", "hi");
    runtime.press("Enter");
    runtime.run();
    assert_eq!(runtime.output(), "click true \nchange true hi\n");
}
