//! The last digits of `Math`'s functions. Boa calls the system's C library. V8 has a port of fdlibm, from which the `libm`
//! crate descends too.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use libm::{
    acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, cos, cosh, exp, expm1, log, log1p, log2, sin, sinh,
    tan,
};

use super::numbers::number_value;
use super::patch_member;

pub(super) fn install(context: &Context) {
    let math = context.intrinsics().objects().math();
    macro_rules! replace {
        ($($name:ident($($index:literal),+))*) => {$(
            patch_member(
                &math,
                stringify!($name),
                |_, args, _, context| Ok(number_value($name($(args.get_or_undefined($index).to_number(context)?),+))),
                context,
            );
        )*};
    }
    replace! {
        acos(0) acosh(0) asin(0) asinh(0) atan(0) atan2(0, 1) atanh(0) cbrt(0) cos(0) cosh(0) exp(0) expm1(0) log(0)
        log1p(0) log2(0) sin(0) sinh(0) tan(0) tanh(0)
    }
    patch_member(&math, "hypot", hypot, context);
}

/// fdlibm changes its formula at 1, and `libm` at other points.
fn tanh(x: f64) -> f64 {
    let magnitude = match x.abs() {
        size if size < 2f64.powi(-28) => size,
        size if size < 1.0 => -expm1(-2.0 * size) / (expm1(-2.0 * size) + 2.0),
        size => 1.0 - 2.0 / (expm1(2.0 * size) + 2.0),
    };
    magnitude.copysign(x)
}

/// V8 scales by the largest, and adds the squares by Kahan's summation.
fn hypot(_: &JsValue, args: &[JsValue], _: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let sizes: Vec<_> = args.iter().map(|it| it.to_number(context).map(f64::abs)).collect::<JsResult<_>>()?;
    let largest = sizes.iter().copied().fold(0.0, f64::max);
    if largest.is_infinite() {
        return Ok(largest.into());
    }
    let (mut sum, mut lost) = (0.0, 0.0);
    for size in sizes.into_iter().filter(|size| *size != 0.0) {
        let term = (size / largest) * (size / largest) - lost;
        lost = ((sum + term) - sum) - term;
        sum += term;
    }
    Ok(number_value(f64::sqrt(sum) * largest))
}
