//! The realm's built-ins as they were before the program ran, which are the ones that the platform's JavaScript uses.

use std::cell::{OnceCell, RefCell};
use std::iter::successors;
use std::rc::Rc;

use boa_engine::property::PropertyKey;
use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction, js_string,
};
use boa_gc::{Finalize, Trace};
use rustc_hash::FxHashMap;

use super::primordials::Need;
use crate::agent::Agent;
use crate::boa::function;

#[derive(Clone, Trace, Finalize)]
struct Method {
    /// A constructor, a prototype, or an object such as `JSON`.
    holder: JsObject,
    function: JsObject,
}

pub(super) struct Originals {
    globals: FxHashMap<PropertyKey, JsValue>,
    /// Every run makes this list, so it is only indexed once a module is loaded.
    methods: Vec<(PropertyKey, Method)>,
    index: OnceCell<FxHashMap<PropertyKey, Vec<Method>>>,
    guards: RefCell<FxHashMap<PropertyKey, JsObject>>,
}

/// Keeps the built-ins as they are now, unless that has been done.
pub(crate) fn keep_originals(context: &Context) {
    Originals::of(context);
}

impl Originals {
    pub(super) fn of(context: &Context) -> Rc<Self> {
        Agent::of(context)
            .realm
            .unit::<OnceCell<Rc<Self>>>()
            .get_or_init(|| Rc::new(Self::capture(context)))
            .clone()
    }

    fn capture(context: &Context) -> Self {
        let globals = data_properties(&context.global_object());
        let typed_array = context.intrinsics().constructors().typed_array().constructor();
        let named =
            globals.iter().filter(|(key, _)| is_capitalized(key)).filter_map(|(_, it)| it.as_object());
        let holders = named.chain([typed_array]).flat_map(|object| {
            let prototype = own_value(&object, &js_string!("prototype").into()).and_then(|it| it.as_object());
            [Some(object), prototype].into_iter().flatten()
        });
        let mut methods = Vec::new();
        for holder in holders {
            for (key, value) in data_properties(&holder) {
                let method = value.as_callable().map(|function| Method { holder: holder.clone(), function });
                methods.extend(method.map(|method| (key, method)));
            }
        }
        Self {
            globals: globals.into_iter().collect(),
            methods,
            index: OnceCell::new(),
            guards: RefCell::default(),
        }
    }

    fn methods_named(&self, key: &PropertyKey) -> Option<&Vec<Method>> {
        let index = self.index.get_or_init(|| {
            let mut index = FxHashMap::<_, Vec<_>>::default();
            self.methods.iter().for_each(|(key, it)| index.entry(key.clone()).or_default().push(it.clone()));
            index
        });
        index.get(key)
    }

    pub(super) fn has_method(&self, name: &str) -> bool {
        !matches!(name, "constructor" | "prototype")
            && self.methods_named(&JsString::from(name).into()).is_some()
    }

    pub(super) fn global(&self, name: &str) -> Option<&JsValue> {
        self.globals.get(&JsString::from(name).into())
    }

    /// The value of a variable that an edited module uses.
    pub(super) fn supply(&self, need: &Need, context: &Context) -> JsValue {
        match need {
            Need::Global(name) => self.global(name).cloned().unwrap_or_default(),
            Need::Guard(name) => self.guard(JsString::from(name.as_str()).into(), context).into(),
            Need::IterationGuard => self.guard(JsSymbol::iterator().into(), context).into(),
            Need::Unpatched => function("", NativeFunction::from_fn_ptr(unpatched), context).into(),
            Need::Cache(_) => JsValue::undefined(),
        }
    }

    fn guard(&self, key: PropertyKey, context: &Context) -> JsObject {
        let make = |key: &PropertyKey| {
            let guard =
                Guard { key: key.clone(), methods: self.methods_named(key).cloned().unwrap_or_default() };
            let body = NativeFunction::from_copy_closure_with_captures(
                |_, args, guard: &Guard, context| Ok(guard.stand_in(args.get_or_undefined(0), context)),
                guard,
            );
            function("", body, context)
        };
        self.guards.borrow_mut().entry(key).or_insert_with_key(make).clone()
    }
}

/// The built-in methods of one name.
#[derive(Trace, Finalize)]
struct Guard {
    // SAFETY: a key holds nothing that is collected.
    #[unsafe_ignore_trace]
    key: PropertyKey,
    methods: Vec<Method>,
}

impl Guard {
    /// What to call the method on: `receiver` itself, unless that would reach a patch on a built-in.
    fn stand_in(&self, receiver: &JsValue, context: &Context) -> JsValue {
        let Some(original) = self.patched_for(receiver, context) else { return receiver.clone() };
        let bound = NativeFunction::from_copy_closure_with_captures(
            |_, args, (original, this): &(JsObject, JsValue), context| original.call(this, args, context),
            (original.clone(), receiver.clone()),
        );
        object_of([(self.key.clone(), function("", bound, context))]).into()
    }

    fn patched_for(&self, receiver: &JsValue, context: &Context) -> Option<&JsObject> {
        let constructors = context.intrinsics().constructors();
        let start = receiver
            .as_object()
            .or_else(|| receiver.is_string().then(|| constructors.string().prototype()))
            .or_else(|| receiver.is_number().then(|| constructors.number().prototype()));
        let chain = || successors(start.clone(), JsObject::prototype);
        let Method { holder, function } =
            chain().find_map(|object| self.methods.iter().find(|method| method.holder == object))?;
        let is_intact = own_value(holder, &self.key).and_then(|it| it.as_object()).as_ref() == Some(function);
        let is_overridden = || {
            chain().take_while(|it| it != holder).any(|it| it.borrow().properties().contains_key(&self.key))
        };
        (!is_intact && !is_overridden()).then_some(function)
    }
}

/// A built-in with its original methods, to read them from.
fn unpatched(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (originals, holder) = (Originals::of(context), args.get_or_undefined(0).to_object(context)?);
    let own = originals.methods.iter().filter(|(_, method)| method.holder == holder);
    let copy = object_of(own.map(|(key, method)| (key.clone(), method.function.clone())));
    copy.set_prototype(Some(holder));
    Ok(copy.into())
}

fn object_of(methods: impl IntoIterator<Item = (PropertyKey, JsObject)>) -> JsObject {
    let object = JsObject::with_null_proto();
    for (key, function) in methods {
        let property = boa_engine::property::PropertyDescriptor::builder().value(function);
        object.insert_property(key, property.writable(false).enumerable(false).configurable(false));
    }
    object
}

fn is_capitalized(key: &PropertyKey) -> bool {
    let first = |name: &JsString| name.iter().next().and_then(|unit| u8::try_from(unit).ok());
    matches!(key, PropertyKey::String(name) if first(name).is_some_and(|it| it.is_ascii_uppercase()))
}

/// Runs no JavaScript.
fn own_value(object: &JsObject, key: &PropertyKey) -> Option<JsValue> {
    object.borrow().properties().get(key)?.value().cloned()
}

fn data_properties(object: &JsObject) -> Vec<(PropertyKey, JsValue)> {
    let keys = object.borrow().shape().keys();
    keys.into_iter().filter_map(|key| own_value(object, &key).map(|value| (key, value))).collect()
}
