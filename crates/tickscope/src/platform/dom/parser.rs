//! html5ever's tree builder, reporting its work as steps that `js/dom/parser.js` carries out.
//!
//! The parser stops after each `</script>`, so a script sees only what precedes it and can write more.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::JsData;
use boa_gc::{Finalize, Trace};
use html5ever::interface::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::StrTendril;
use html5ever::{Attribute, ParseOpts, Parser, QualName, TokenizerResult, local_name, ns};
use serde::Serialize;
use serde_json::{Value, json};

use crate::platform::bindings::{Handle as Native, Ops, ops};

pub(super) const OPS: Ops = ops! {
    /// Parses a document, or a fragment inside such an element. That element is node 1.
    createParser(contextName, contextNamespace) = create;
    /// Parses up to the end of the next script, and gives back the `rest`.
    parse(parser, html, isLast)
        -> "{ steps: import('../dom/types.js').ParserStep[]; script: number | null; rest: string }" = parse;
};

/// Nodes are numbered in the order of their creation, after the document's 0.
type NodeNumber = usize;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Step {
    Element {
        name: String,
        namespace: String,
        attributes: Vec<ParsedAttribute>,
    },
    Comment {
        data: String,
    },
    Doctype {
        name: String,
        public_id: String,
        system_id: String,
    },
    Append {
        parent: NodeNumber,
        child: Child,
    },
    /// Inserts before `sibling`, or into `fallback` if a script has taken `sibling` out of the tree.
    Before {
        sibling: NodeNumber,
        fallback: NodeNumber,
        child: Child,
    },
    Remove {
        node: NodeNumber,
    },
    MoveChildren {
        node: NodeNumber,
        parent: NodeNumber,
    },
    AddAttributes {
        node: NodeNumber,
        attributes: Vec<ParsedAttribute>,
    },
    Quirks,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Child {
    Node(NodeNumber),
    Text(String),
}

impl From<NodeOrText<Handle>> for Child {
    fn from(child: NodeOrText<Handle>) -> Self {
        match child {
            NodeOrText::AppendNode(node) => Self::Node(node.number),
            NodeOrText::AppendText(text) => Self::Text(text.into()),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ParsedAttribute {
    name: String,
    local_name: String,
    namespace: Option<String>,
    value: String,
}

impl From<Attribute> for ParsedAttribute {
    fn from(Attribute { name, value }: Attribute) -> Self {
        Self {
            name: match name.prefix.filter(|prefix| !prefix.is_empty()) {
                Some(prefix) => format!("{}:{}", &*prefix, &*name.local),
                None => name.local.to_string(),
            },
            local_name: name.local.to_string(),
            namespace: (!name.ns.is_empty()).then(|| name.ns.to_string()),
            value: value.into(),
        }
    }
}

struct ParsedNode {
    number: NodeNumber,
    name: QualName,
    holds_html_in_mathml: bool,
}

type Handle = Rc<ParsedNode>;

fn unnamed(number: NodeNumber) -> Handle {
    let name = QualName::new(None, ns!(), local_name!(""));
    Rc::new(ParsedNode { number, name, holds_html_in_mathml: false })
}

#[derive(Default)]
struct StepSink {
    steps: RefCell<Vec<Step>>,
    created: Cell<NodeNumber>,
}

impl StepSink {
    fn push(&self, step: Step) {
        self.steps.borrow_mut().push(step);
    }

    fn create(&self, step: Step) -> NodeNumber {
        self.push(step);
        self.created.set(self.created.get() + 1);
        self.created.get()
    }
}

impl TreeSink for StepSink {
    type Handle = Handle;
    type Output = ();
    type ElemName<'a> = &'a QualName;

    fn finish(self) {}

    // HTML defines a recovery from every error, and browsers report none.
    fn parse_error(&self, _message: Cow<'static, str>) {}

    fn get_document(&self) -> Handle {
        unnamed(0)
    }

    fn elem_name<'a>(&'a self, target: &'a Handle) -> &'a QualName {
        &target.name
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, flags: ElementFlags) -> Handle {
        let number = self.create(Step::Element {
            name: name.local.to_string(),
            namespace: name.ns.to_string(),
            attributes: attributes.into_iter().map(Into::into).collect(),
        });
        Rc::new(ParsedNode {
            number,
            name,
            holds_html_in_mathml: flags.mathml_annotation_xml_integration_point,
        })
    }

    fn create_comment(&self, text: StrTendril) -> Handle {
        unnamed(self.create(Step::Comment { data: text.into() }))
    }

    fn create_pi(&self, target: StrTendril, data: StrTendril) -> Handle {
        unnamed(self.create(Step::Comment { data: format!("?{target} {data}?") }))
    }

    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        // The tokenizer hands over one text in many pieces.
        if let NodeOrText::AppendText(more) = &child
            && let Some(Step::Append { parent: last, child: Child::Text(text) }) =
                self.steps.borrow_mut().last_mut()
            && *last == parent.number
        {
            text.push_str(more);
            return;
        }
        self.push(Step::Append { parent: parent.number, child: child.into() });
    }

    fn append_based_on_parent_node(&self, sibling: &Handle, fallback: &Handle, child: NodeOrText<Handle>) {
        self.push(Step::Before { sibling: sibling.number, fallback: fallback.number, child: child.into() });
    }

    fn append_before_sibling(&self, sibling: &Handle, child: NodeOrText<Handle>) {
        self.append_based_on_parent_node(sibling, sibling, child);
    }

    fn append_doctype_to_document(&self, name: StrTendril, public_id: StrTendril, system_id: StrTendril) {
        let doctype =
            Step::Doctype { name: name.into(), public_id: public_id.into(), system_id: system_id.into() };
        let child = Child::Node(self.create(doctype));
        self.push(Step::Append { parent: 0, child });
    }

    // Whatever is appended to a template goes into its content; `parser.js` sees to that.
    fn get_template_contents(&self, template: &Handle) -> Handle {
        Rc::clone(template)
    }

    fn same_node(&self, a: &Handle, b: &Handle) -> bool {
        a.number == b.number
    }

    fn set_quirks_mode(&self, mode: QuirksMode) {
        if mode == QuirksMode::Quirks {
            self.push(Step::Quirks);
        }
    }

    fn add_attrs_if_missing(&self, target: &Handle, attributes: Vec<Attribute>) {
        let attributes = attributes.into_iter().map(Into::into).collect();
        self.push(Step::AddAttributes { node: target.number, attributes });
    }

    fn remove_from_parent(&self, target: &Handle) {
        self.push(Step::Remove { node: target.number });
    }

    fn reparent_children(&self, node: &Handle, parent: &Handle) {
        self.push(Step::MoveChildren { node: node.number, parent: parent.number });
    }

    fn is_mathml_annotation_xml_integration_point(&self, node: &Handle) -> bool {
        node.holds_html_in_mathml
    }

    // UNSUPPORTED: declarative shadow roots.
    fn allow_declarative_shadow_roots(&self, _parent: &Handle) -> bool {
        false
    }
}

#[derive(Trace, Finalize, JsData)]
struct HtmlParser(#[unsafe_ignore_trace] Parser<StepSink>);

fn create(name: Option<String>, namespace: Option<String>) -> Native<HtmlParser> {
    let mut options = ParseOpts::default();
    options.tokenizer.discard_bom = false;
    Native::new(HtmlParser(match name {
        None => html5ever::parse_document(StepSink::default(), options),
        Some(name) => {
            let element = QualName::new(None, namespace.unwrap_or_default().into(), name.into());
            html5ever::parse_fragment(StepSink::default(), options, element, Vec::new(), true)
        }
    }))
}

fn parse(parser: Native<HtmlParser>, html: String, is_last: bool) -> Value {
    let Parser { tokenizer, input_buffer } = &parser.borrow().0;
    input_buffer.push_back(html.into());
    let script = loop {
        match tokenizer.feed(input_buffer) {
            TokenizerResult::Script(script) => break Some(script.number),
            TokenizerResult::Done => break None,
            TokenizerResult::EncodingIndicator(_) => {}
        }
    };
    let rest: String = std::iter::from_fn(|| input_buffer.pop_front()).map(String::from).collect();
    if script.is_none() && is_last {
        tokenizer.end();
    }
    let steps = tokenizer.sink.sink.steps.take();
    json!({ "steps": steps, "script": script, "rest": rest })
}
