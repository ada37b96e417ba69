//! <https://url.spec.whatwg.org/>

use boa_engine::{JsResult, js_error};
use data_url::DataUrl;
use url::{Url, form_urlencoded, quirks};

use crate::platform::bindings::{ArrayBuffer, Ops, OrNull, enumeration, ops, record};

pub(super) const OPS: Ops = ops! {
    /// Null if the URL is malformed.
    parseUrl(url, base) = parse_url;
    /// As the setter of that name: a value that doesn't fit changes nothing.
    setUrlPart(href, part, value) = set_url_part;
    /// These two read and write `application/x-www-form-urlencoded`.
    parseQuery(query) = |query: String| Vec::from_iter(form_urlencoded::parse(query.as_bytes()).into_owned());
    encodeQueryPart(text) = |text: String| String::from_iter(form_urlencoded::byte_serialize(text.as_bytes()));
    /// Its type and its body.
    readDataUrl(url) = |url: String| OrNull(read_data_url(&url));
};

enum UrlPart {
    Protocol,
    Username,
    Password,
    Host,
    Hostname,
    Port,
    Pathname,
    Search,
    Hash,
}

enumeration! {
    UrlPart {
        "protocol" => Protocol,
        "username" => Username,
        "password" => Password,
        "host" => Host,
        "hostname" => Hostname,
        "port" => Port,
        "pathname" => Pathname,
        "search" => Search,
        "hash" => Hash,
    }
}

record! {
    struct UrlParts {
        href: String,
        origin: String,
        protocol: String,
        username: String,
        password: String,
        host: String,
        hostname: String,
        port: String,
        pathname: String,
        search: String,
        hash: String,
    }
}

fn parse_url(url: String, base: Option<String>) -> OrNull<UrlParts> {
    let url = match base {
        Some(base) => Url::parse(&base).and_then(|base| base.join(&url)),
        None => Url::parse(&url),
    };
    OrNull(url.ok().as_ref().map(parts))
}

fn set_url_part(href: String, part: UrlPart, value: String) -> JsResult<UrlParts> {
    let mut url = Url::parse(&href).map_err(|_| js_error!(TypeError: "Invalid URL"))?;
    match part {
        UrlPart::Protocol => _ = quirks::set_protocol(&mut url, &value),
        UrlPart::Username => _ = quirks::set_username(&mut url, &value),
        UrlPart::Password => _ = quirks::set_password(&mut url, &value),
        UrlPart::Host => _ = quirks::set_host(&mut url, &value),
        UrlPart::Hostname => _ = quirks::set_hostname(&mut url, &value),
        UrlPart::Port => _ = quirks::set_port(&mut url, &value),
        UrlPart::Pathname => quirks::set_pathname(&mut url, &value),
        UrlPart::Search => quirks::set_search(&mut url, &value),
        UrlPart::Hash => quirks::set_hash(&mut url, &value),
    }
    Ok(parts(&url))
}

fn parts(url: &Url) -> UrlParts {
    UrlParts {
        href: quirks::href(url).into(),
        origin: quirks::origin(url),
        protocol: quirks::protocol(url).into(),
        username: quirks::username(url).into(),
        password: quirks::password(url).into(),
        host: quirks::host(url).into(),
        hostname: quirks::hostname(url).into(),
        port: quirks::port(url).into(),
        pathname: quirks::pathname(url).into(),
        search: quirks::search(url).into(),
        hash: quirks::hash(url).into(),
    }
}

fn read_data_url(url: &str) -> Option<(String, ArrayBuffer)> {
    let url = DataUrl::process(url).ok()?;
    let (body, _fragment) = url.decode_to_vec().ok()?;
    Some((url.mime_type().to_string(), ArrayBuffer(body)))
}
