//! <https://url.spec.whatwg.org/>

use boa_engine::object::builtins::JsArray;
use boa_engine::value::TryIntoJs;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, js_error};
use data_url::DataUrl;
use url::{Url, form_urlencoded, quirks};

use super::array_buffer;
use crate::boa::text_argument;

pub(super) fn parse_url(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let input = text_argument(args, 0, context)?;
    let url = if args.get_or_undefined(1).is_undefined() {
        Url::parse(&input)
    } else {
        Url::parse(&text_argument(args, 1, context)?).and_then(|base| base.join(&input))
    };
    url.map_or(Ok(JsValue::null()), |url| parts(&url, context))
}

pub(super) fn set_url_part(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let mut url =
        Url::parse(&text_argument(args, 0, context)?).map_err(|_| js_error!(TypeError: "Invalid URL"))?;
    let value = text_argument(args, 2, context)?;
    // The standard's setters ignore a value that doesn't fit.
    match text_argument(args, 1, context)?.as_str() {
        "protocol" => _ = quirks::set_protocol(&mut url, &value),
        "username" => _ = quirks::set_username(&mut url, &value),
        "password" => _ = quirks::set_password(&mut url, &value),
        "host" => _ = quirks::set_host(&mut url, &value),
        "hostname" => _ = quirks::set_hostname(&mut url, &value),
        "port" => _ = quirks::set_port(&mut url, &value),
        "pathname" => quirks::set_pathname(&mut url, &value),
        "search" => quirks::set_search(&mut url, &value),
        "hash" => quirks::set_hash(&mut url, &value),
        other => return Err(js_error!(TypeError: "a URL has no part named {}", other)),
    }
    parts(&url, context)
}

fn parts(url: &Url, context: &mut Context) -> JsResult<JsValue> {
    let object = JsObject::with_null_proto();
    for (name, value) in [
        ("href", quirks::href(url)),
        ("origin", &quirks::origin(url)),
        ("protocol", quirks::protocol(url)),
        ("username", quirks::username(url)),
        ("password", quirks::password(url)),
        ("host", quirks::host(url)),
        ("hostname", quirks::hostname(url)),
        ("port", quirks::port(url)),
        ("pathname", quirks::pathname(url)),
        ("search", quirks::search(url)),
        ("hash", quirks::hash(url)),
    ] {
        object.create_data_property(JsString::from(name), JsString::from(value), context)?;
    }
    Ok(object.into())
}

pub(super) fn parse_query(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let query = text_argument(args, 0, context)?;
    form_urlencoded::parse(query.as_bytes()).into_owned().collect::<Vec<_>>().try_into_js(context)
}

pub(super) fn encode_query_part(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let part = text_argument(args, 0, context)?;
    form_urlencoded::byte_serialize(part.as_bytes()).collect::<String>().try_into_js(context)
}

pub(super) fn read_data_url(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let input = text_argument(args, 0, context)?;
    let Ok(url) = DataUrl::process(&input) else { return Ok(JsValue::null()) };
    let Ok((body, _fragment)) = url.decode_to_vec() else { return Ok(JsValue::null()) };
    let pair = [url.mime_type().to_string().try_into_js(context)?, array_buffer(&body, context)?];
    Ok(JsArray::from_iter(pair, context).into())
}
