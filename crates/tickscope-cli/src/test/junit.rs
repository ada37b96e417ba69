//! JUnit XML, in the form that Vitest writes and CI servers read.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use tickscope_test::results::{Status, TestResult};

use super::text;

pub(super) fn write(results: &[TestResult], out: impl Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(&mut xml, "testsuites", "tickscope test", results, |xml| {
        results.chunk_by(|one, other| one.file == other.file).try_for_each(|file| {
            group(xml, "testsuite", &file[0].file, file, |xml| {
                file.iter().try_for_each(|test| case(xml, test))
            })
        })
    })?;
    writeln!(xml.get_mut())
}

/// XML 1.0 has no way to write most control characters.
fn legal(text: &str) -> String {
    crate::terminal::escape_lines(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn seconds(tests: &[TestResult]) -> String {
    format!("{:.3}", tests.iter().map(|test| test.took.as_secs_f64()).sum::<f64>())
}

fn group<W: Write>(
    xml: &mut Writer<W>,
    element: &str,
    name: &str,
    tests: &[TestResult],
    content: impl FnOnce(&mut Writer<W>) -> io::Result<()>,
) -> io::Result<()> {
    let count =
        |statuses: &[Status]| tests.iter().filter(|test| statuses.contains(&test.status)).count().to_string();
    let attributes = [
        ("name", legal(name)),
        ("tests", tests.len().to_string()),
        ("failures", count(&[Status::Failed, Status::Flaky])),
        ("errors", count(&[Status::Unsupported])),
        ("skipped", count(&[Status::Skipped])),
        ("time", seconds(tests)),
    ];
    let attributes = attributes.iter().map(|(key, value)| (*key, &**value));
    xml.create_element(element).with_attributes(attributes).write_inner_content(content).map(drop)
}

fn case<W: Write>(xml: &mut Writer<W>, test: &TestResult) -> io::Result<()> {
    let (file, name, time) = (legal(&test.file), legal(test.title()), seconds(std::slice::from_ref(test)));
    let element = xml.create_element("testcase").with_attributes([
        ("classname", &*file),
        ("name", &name),
        ("time", &time),
    ]);
    let tag = match test.status {
        Status::Passed => return element.write_empty().map(drop),
        Status::Skipped => {
            return element
                .write_inner_content(|xml| xml.create_element("skipped").write_empty().map(drop))
                .map(drop);
        }
        Status::Unsupported => "error",
        Status::Failed | Status::Flaky => "failure",
    };
    let message =
        legal(test.errors.first().and_then(|error| error.message.lines().next()).unwrap_or_default());
    let details = legal(&anstream::adapter::strip_str(&text::details(test)).to_string());
    let fault = |xml: &mut Writer<W>| {
        let fault =
            xml.create_element(tag).with_attributes([("message", &*message), ("type", test.status.name())]);
        fault.write_text_content(BytesText::new(&details)).map(drop)
    };
    element.write_inner_content(fault).map(drop)
}
