//! Between numbers and text. Boa rounds a tie to even in `toExponential`, has only 100 decimals for `toPrecision`,
//! accumulates errors in a long `parseInt`, and takes `"-inf"` and `"0x+1"` for numbers.

use boa_engine::value::Numeric;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue};

use super::{call_or_construct, patch, patch_member};

/// No `f64` has more significant digits.
const EXACT_DIGITS: usize = 770;

pub(super) fn install(context: &Context) {
    let (number, objects) = (context.intrinsics().constructors().number(), context.intrinsics().objects());
    patch_member(&number.prototype(), "toExponential", to_exponential, context);
    patch_member(&number.prototype(), "toPrecision", to_precision, context);
    patch(&objects.parse_int().into(), parse_int, context);
    patch(&number.constructor(), convert, context);
    patch(
        &objects.is_nan().into(),
        |_, args, original, cx| convert(&JsValue::undefined(), args, original, cx),
        context,
    );
}

/// The hook for `**`.
pub(in crate::boa) fn power(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let base = args.get_or_undefined(0).to_numeric(context)?;
    match (base, args.get_or_undefined(1).to_numeric(context)?) {
        (Numeric::Number(base), Numeric::Number(exponent)) => {
            let is_undefined = exponent.is_nan() || (base.abs() == 1.0 && exponent.is_infinite());
            Ok(number_value(if is_undefined { f64::NAN } else { base.powf(exponent) }))
        }
        (base, exponent) => JsValue::from(base).pow(&exponent.into(), context),
    }
}

/// Boa is quicker with a number that is stored as an integer.
pub(super) fn number_value(number: f64) -> JsValue {
    let integer = number as i32;
    if f64::from(integer).to_bits() == number.to_bits() { integer.into() } else { number.into() }
}

fn convert(
    new_target: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let is_misread = args.get_or_undefined(0).as_string().is_some_and(|text| {
        let text = text.trim();
        match [0, 1, 2].map(|at| text.code_unit_at(at).and_then(|unit| u8::try_from(unit).ok())) {
            [Some(b'+' | b'-'), Some(b'i' | b'I'), _] => text.get(1..).is_none_or(|word| word != "Infinity"),
            [Some(b'0'), Some(b'b' | b'B' | b'o' | b'O' | b'x' | b'X'), Some(b'+')] => true,
            _ => false,
        }
    });
    let not_a_number = [JsValue::nan()];
    call_or_construct(new_target, if is_misread { &not_a_number } else { args }, original, context)
}

fn parse_int(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let text = args.get_or_undefined(0).to_string(context)?;
    let radix = args.get_or_undefined(1).to_i32(context)?;
    let result = original.call(this, &[text.clone().into(), radix.into()], context)?;
    let Some(rough) = result.as_number().filter(|it| it.abs() >= 2_f64.powi(53)) else { return Ok(result) };
    let text = text.trim().to_std_string_lossy().to_ascii_lowercase();
    let text = text.trim_start_matches(['+', '-']);
    let (text, radix) = match (text.strip_prefix("0x"), radix) {
        (Some(digits), 0 | 16) => (digits, 16),
        (_, 0) => (text, 10),
        _ => (text, radix.unsigned_abs()),
    };
    let digits = text.split(|it: char| !it.is_digit(radix)).next().unwrap_or_default();
    // The standard lets other radixes be approximate.
    let exact = match radix {
        10 => digits.parse().ok(),
        2 | 4 | 8 | 16 | 32 => boa_engine::JsBigInt::from_string_radix(digits, radix).map(|it| it.to_f64()),
        _ => None,
    };
    Ok(exact.unwrap_or(rough).copysign(rough).into())
}

/// The finite number that a method is called on and the digits that it is asked for, once Boa has accepted both.
fn accepted(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<Result<(f64, usize), JsValue>> {
    let number = this.as_number().or_else(|| this.as_object()?.downcast_ref::<f64>().map(|it| *it));
    let (Some(number), Some(count)) = (number, args.first().filter(|it| !it.is_undefined())) else {
        return original.call(this, args, context).map(Err);
    };
    let count = count.to_number(context)?;
    // Asked about a tiny number, Boa would panic.
    let checked =
        original.call(&if number.is_finite() { 1.into() } else { this.clone() }, &[count.into()], context)?;
    Ok(if number.is_finite() { Ok((number, count as usize)) } else { Err(checked) })
}

fn to_exponential(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let text = |(number, decimals)| JsString::from(Digits::of(number, decimals + 1).exponential()).into();
    Ok(accepted(this, args, original, context)?.map_or_else(|own| own, text))
}

fn to_precision(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let text = |(number, count)| JsString::from(Digits::of(number, count).shortest_form()).into();
    Ok(accepted(this, args, original, context)?.map_or_else(|own| own, text))
}

struct Digits {
    sign: &'static str,
    digits: String,
    exponent: i32,
}

impl Digits {
    /// The first `count` significant digits. A tie is rounded away from zero.
    fn of(number: f64, count: usize) -> Self {
        let exact = format!("{:.EXACT_DIGITS$e}", number.abs());
        let (mantissa, exponent) = exact.split_once('e').unwrap_or_default();
        let mut exponent = exponent.parse().unwrap_or_default();
        let mut digits = Vec::from_iter(mantissa.bytes().filter(u8::is_ascii_digit).take(count + 1));
        if digits.pop() >= Some(b'5') {
            let carried = digits.iter().rposition(|digit| *digit != b'9');
            digits[carried.map_or(0, |at| at + 1)..].fill(b'0');
            digits[carried.unwrap_or(0)] += 1;
            exponent += i32::from(carried.is_none());
        }
        let sign = if number < 0.0 { "-" } else { "" };
        Self { sign, digits: digits.into_iter().map(char::from).collect(), exponent }
    }

    fn with_point_after(&self, count: usize) -> String {
        let (whole, fraction) = self.digits.split_at(count);
        format!("{}{whole}{}{fraction}", self.sign, if fraction.is_empty() { "" } else { "." })
    }

    fn exponential(&self) -> String {
        format!("{}e{:+}", self.with_point_after(1), self.exponent)
    }

    /// <https://tc39.es/ecma262/#sec-number.prototype.toprecision>, from step 10.c.
    fn shortest_form(&self) -> String {
        match usize::try_from(self.exponent) {
            Ok(exponent) if exponent < self.digits.len() => self.with_point_after(exponent + 1),
            Err(_) if self.exponent >= -6 => {
                format!(
                    "{}0.{}{}",
                    self.sign,
                    "0".repeat(self.exponent.unsigned_abs() as usize - 1),
                    self.digits
                )
            }
            _ => self.exponential(),
        }
    }
}
