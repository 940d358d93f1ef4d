import { abs, add, clamp, div, fract, ifLess, max, min, mul, sub, TINY, type Vec } from "../../shader/maths.js";

export function rgbToHsl([r, g, b]: Vec): Vec {
    const [high, low] = [max(r, g, b), min(r, g, b)];
    const [chroma, twiceLightness] = [sub(high, low), add(high, low)];
    const [fromRed, fromGreen, fromBlue] = add(div(sub([g, b, r], [b, r, g]), max(chroma, TINY)), [
        ifLess(g, b, 6, 0),
        2,
        4,
    ]);
    const sixths = ifLess(r, high, ifLess(g, high, fromBlue, fromGreen), fromRed);
    const saturation = div(chroma, max(sub(1, abs(sub(twiceLightness, 1))), TINY));
    return [div(sixths, 6), saturation, mul(twiceLightness, 0.5)];
}

export function hslToRgb([hue, saturation, lightness]: Vec): Vec {
    const twelfths = mul(fract(add(hue, [0, 2 / 3, 1 / 3])), 12);
    const ramp = clamp(min(sub(twelfths, 3), sub(9, twelfths)), -1, 1);
    return sub(lightness, mul(ramp, saturation, min(lightness, sub(1, lightness))));
}
