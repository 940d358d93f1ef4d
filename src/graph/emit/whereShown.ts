/** Skips texture samples where they cannot show, in a way that is defined on any device. */
import { isSoftwareRenderer, isWebGL1 } from "../../babylon/types.js";
import { branch } from "../../shader/control.js";
import { abs, add, ddx, ddy, type Float, fract, ifLess, mul, sub, type Vec } from "../../shader/maths.js";
import { isNode } from "../../shader/node.js";
import type { Printer } from "../../shader/printer.js";
import type { Stage } from "./stage.js";

export interface Sampling {
    readonly inside: Vec;
    readonly otherwise: Vec;
    /** The texture coordinates that `inside` samples at. Filtering needs them worked out before the branch. */
    readonly coordinates: Vec;
    /** Whatever else `inside` uses but must not work out itself. */
    readonly known: Vec;
}

/**
 * The same on all four pixels of a quad, and positive only if some weight is. With signs that alternate from pixel to
 * pixel, a derivative is a sum. Coarse derivatives sum the first row alone.
 */
function weightOfQuad(weight: Float, stage: Stage): Float {
    const { build } = stage;
    const pixel = build.once(weightOfQuad, () =>
        stage.lazy(4, () => (build.language === "wgsl" ? "fragmentInputs.position" : "gl_FragCoord")),
    );
    const [signX, signY] = sub(fract(mul(pixel.slice(0, 2), 0.5)), 0.5);
    return abs(ddy(mul(abs(ddx(mul(weight, signX))), signY)));
}

/**
 * `inside` where the weight is positive, and either value elsewhere. An ordinary sample is defined only if the whole
 * quad takes the branch. Under coarse derivatives a quad can overlook one pixel, which has a branch of its own with
 * explicit gradients. WebGL 1 has none, and so samples everywhere. The software renderers would pay for that branch
 * in every pixel, and need none: they run a quad's pixels as one, so a lone pixel still has its neighbours' coordinates.
 */
export function whereShown(stage: Stage, weight: Float, { inside, otherwise, coordinates, known }: Sampling): Vec {
    if (!isNode(weight) || !coordinates.length)
        return branch(weight, inside, otherwise, { before: [...new Set(known)] });
    if (isWebGL1(stage.build.scene.getEngine())) return inside;
    const sampledAt = [...new Set(coordinates)];
    const steps = [ddx(sampledAt), ddy(sampledAt)];
    const before = [...new Set([...sampledAt, ...known])];
    const useGradients = (printer: Printer): void => {
        const [names, ...stepNames] = [sampledAt, ...steps].map((values) => printer.scalars(values));
        printer.gradientsOf = (uv): string =>
            stepNames.map((step) => printer.construct(uv.map((name) => step[names.indexOf(name)] ?? "0.0"))).join(", ");
    };
    const ofQuad = weightOfQuad(weight, stage);
    if (isSoftwareRenderer(stage.build.scene.getEngine()))
        return branch(add(ofQuad, weight), inside, otherwise, { before });
    const overlooked = branch(ifLess(0, ofQuad, 0, weight), inside, otherwise, {
        before: [...before, ...steps.flat()],
        enter: useGradients,
    });
    return branch(ofQuad, inside, overlooked, { before });
}
