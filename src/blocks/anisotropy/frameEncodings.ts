/** A tangent frame in 10:10:10:2 bits. Texels here are whole numbers: 0 to 1023, and 0 to 3 in alpha. */
import { choice } from "../../graph/define/settings.js";
import {
    abs,
    add,
    atan2,
    basisAround,
    combine,
    cos,
    cross,
    div,
    dot,
    type Float,
    floor,
    ifLess,
    max,
    min,
    mod,
    mul,
    normalize,
    round,
    signOf,
    sin,
    sqrt,
    sub,
    sum,
    type Vec,
} from "../../shader/maths.js";

export enum TangentFrameEncoding {
    Quaternion,
    Octahedral,
}

export const ENCODING = {
    encoding: choice(
        "Octahedral has the finer normal and keeps the handedness.",
        "TangentFrameEncoding",
        TangentFrameEncoding,
        TangentFrameEncoding.Quaternion,
    ),
};
export const TEXEL_MAXIMA: Vec = [1023, 1023, 1023, 3];

interface Encoding {
    pack(frame: readonly Vec[], handedness: Float): Vec;
    unpack(texel: Vec): { normal: Vec; tangent: Vec; handedness: Float };
}

/** Each candidate is a score and then values. Gives the values with the highest score. */
function best(candidates: readonly Vec[]): Vec {
    return candidates.reduce((leader, next) => ifLess(leader[0], next[0], next, leader)).slice(1);
}

/** Far Cry 4's layout (McAuley, GDC 2015): the three smallest components, and which one was dropped. */
const QUATERNION: Encoding = {
    pack([t, b, n]) {
        // Each of these is four times the product of two components.
        const [xx, yy, zz, ww] = [
            [1, -1, -1],
            [-1, 1, -1],
            [-1, -1, 1],
            [1, 1, 1],
        ].map((signs) => add(1, dot(signs, [t[0], b[1], n[2]])));
        const [xy, xz, yz] = add([t[1], t[2], b[2]], [b[0], n[0], n[1]]);
        const [xw, yw, zw] = sub([b[2], n[0], t[1]], [n[1], t[2], b[0]]);
        const [largest, index, ...others] = best([
            [xx, xx, 0, xy, xz, xw],
            [yy, yy, 1, xy, yz, yw],
            [zz, zz, 2, xz, yz, zw],
            [ww, ww, 3, xw, yw, zw],
        ]);
        const smallest = div(others, mul(sqrt(largest), 2));
        return [...round(mul(add(mul(smallest, Math.SQRT1_2), 0.5), 1023)), index];
    },
    unpack([red, green, blue, index]) {
        const [a, b, c] = mul(sub(div([red, green, blue], 1023), 0.5), Math.SQRT2);
        const d = sqrt(max(sub(1, dot([a, b, c], [a, b, c])), 0));
        const [x, y, z, w] = normalize(
            ifLess(
                index,
                1.5,
                ifLess(index, 0.5, [d, a, b, c], [a, d, b, c]),
                ifLess(index, 2.5, [a, b, d, c], [a, b, c, d]),
            ),
        );
        const turned = (v: Vec): Vec => add(v, mul(cross([x, y, z], add(cross([x, y, z], v), mul(v, w))), 2));
        return { normal: turned([0, 0, 1]), tangent: turned([1, 0, 0]), handedness: 1 };
    },
};

/** Eleven bits hold -1023 to 1023, so the axes are exact and the code 0 stays free. */
const OCTAHEDRON = 1023;
const ANGLES = 512;

const foldedOver = ([x, y]: Vec): Vec => mul(sub(OCTAHEDRON, abs([y, x])), signOf([x, y]));

/**
 * Whole-number arithmetic up to the last step, so that packing and unpacking agree on the sign of z and so on the
 * basis.
 */
function fromOctahedron(xy: Vec): Vec {
    const z = sub(OCTAHEDRON, sum(abs(xy)));
    return normalize([...ifLess(z, 0, foldedOver(xy), xy), z]);
}

/**
 * After Kapoulkine, "Quantizing tangent frames": an 11:11 normal, a 9-bit angle about the decoded normal, and a sign.
 */
const OCTAHEDRAL: Encoding = {
    pack([t, , n], handedness) {
        const onUpperHalf = mul(n.slice(0, 2), div(OCTAHEDRON, sum(abs(n))));
        const corner = max(floor(ifLess(n[2], 0, foldedOver(onUpperHalf), onUpperHalf)), -OCTAHEDRON);
        const [x, y, ...decoded] = best(
            [
                [0, 0],
                [1, 0],
                [0, 1],
                [1, 1],
            ].map((step) => {
                const code = min(add(corner, step), OCTAHEDRON);
                // A distance, because float32 cannot tell such small angles apart by their cosines.
                const miss = sub(fromOctahedron(code), n);
                return [mul(dot(miss, miss), -1), ...code, ...fromOctahedron(code)];
            }),
        );
        const [s, u] = basisAround(decoded);
        // Some GPUs take atan2(-0, 1) for π, so it is asked about the first quadrant only.
        const inRightHalf = mul(atan2(abs(dot(t, u)), abs(dot(t, s))), signOf(dot(t, u)));
        const angle = mod(
            round(mul(ifLess(dot(t, s), 0, sub(Math.PI, inRightHalf), inRightHalf), ANGLES / (2 * Math.PI))),
            ANGLES,
        );
        const codes = add([x, y], OCTAHEDRON + 1);
        return [...floor(mul(codes, 0.5)), add(mul(angle, 2), ifLess(handedness, 0, 1, 0)), dot(mod(codes, 2), [1, 2])];
    },
    unpack([red, green, blue, alpha]) {
        const normal = fromOctahedron(
            sub(add(mul([red, green], 2), [mod(alpha, 2), floor(mul(alpha, 0.5))]), OCTAHEDRON + 1),
        );
        // Within ±π, where a GPU's sine is at its best.
        const angle = mul(sub(floor(mul(blue, 0.5)), ANGLES / 2), (2 * Math.PI) / ANGLES);
        return {
            normal,
            tangent: mul(normalize(combine(basisAround(normal), [cos(angle), sin(angle)])), -1),
            handedness: sub(1, mul(mod(blue, 2), 2)),
        };
    },
};

export const ENCODINGS: Record<TangentFrameEncoding, Encoding> = {
    [TangentFrameEncoding.Quaternion]: QUATERNION,
    [TangentFrameEncoding.Octahedral]: OCTAHEDRAL,
};
