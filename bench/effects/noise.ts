/** Hills from four octaves of Babylon's simplex noise. */
import { add, op, value } from "../../test/harness/graphs.js";
import { unrolled } from "../drawing/handWritten.js";
import { movedByHand, type Mover } from "./moved.js";
import { scale } from "./stock.js";

const OCTAVES = [0, 1, 2, 3].map((i) => ({ frequency: 0.7 * 2 ** i, amplitude: 0.1 / 2.5 ** i }));
const ORIGIN = [3.1, 1.7, 5.3];

export const stockNoise: Mover = () => {
    const [origin, up] = [value(ORIGIN), value([0, 1, 0])];
    const octaves = OCTAVES.map(({ frequency, amplitude }) => [value(frequency), value(amplitude)]);
    return (position) => {
        const seed = add(position, origin);
        const heights = octaves.map(([frequency, amplitude]) =>
            op("Multiply", [op("SimplexPerlin3D", [scale(seed, frequency)]), amplitude]),
        );
        return add(position, scale(up, add(...heights)));
    };
};

/** The gradient in xyz and the value in w. The constants are Brian Sharpe's, as in Babylon's block. */
const NOISE = `
    vec4 corner(vec3 offset, float square, vec3 scales) {
        vec3 direction = fract(square * scales) - 0.49999;
        float toUnit = inversesqrt(dot(direction, direction));
        float falloff = max(0.5 - dot(offset, offset), 0.0);
        float ramp = dot(direction, offset);
        float weight = falloff * falloff * toUnit;
        return vec4(direction * (weight * falloff) - offset * (6.0 * weight * ramp), weight * falloff * ramp);
    }
    vec4 noise(vec3 seed) {
        vec3 point = seed * 0.70710678;
        vec3 cell = floor(point + dot(point, vec3(1.0 / 3.0)));
        vec3 inside = point - cell + dot(cell, vec3(1.0 / 6.0));
        vec3 leads = step(inside.yzx, inside);
        vec3 second = min(leads, 1.0 - leads.zxy); vec3 third = max(leads, 1.0 - leads.zxy);
        vec3 low = cell - floor(cell * (1.0 / 69.0)) * 69.0;
        vec3 high = step(low, vec3(67.5)) * (low + 1.0);
        vec2 a = low.xy + vec2(50.0, 161.0); vec2 d = high.xy + vec2(50.0, 161.0);
        a *= a; d *= d;
        vec2 b = mix(a, d, second.xy); vec2 c = mix(a, d, third.xy);
        vec3 divisors = vec3(635.298681, 682.357502, 668.926525); vec3 steps = vec3(48.500388, 65.294118, 63.934599);
        vec3 below = 1.0 / (divisors + low.z * steps); vec3 above = 1.0 / (divisors + high.z * steps);
        return 37.8372272 * (corner(inside, a.x * a.y, below)
            + corner(inside - second + 1.0 / 6.0, b.x * b.y, select(above, below, second.z < 0.5))
            + corner(inside - third + 1.0 / 3.0, c.x * c.y, select(above, below, third.z < 0.5))
            + corner(inside - 0.5, d.x * d.y, above));
    }`;

export const handNoise = movedByHand(
    `vec3 seed = position + place[0].xyz; vec3 up = place[1].xyz; vec4 hills = vec4(0.0);
    ${unrolled(OCTAVES.length, (i) => `hills += noise(seed * octaves[${i}].x) * octaves[${i}].zzzy;`)}
    moved += up * hills.w; alongS += up * dot(hills.xyz, s); alongT += up * dot(hills.xyz, t);`,
    {
        functions: NOISE,
        uniforms: {
            place: [...ORIGIN, 0, 0, 1, 0, 0],
            octaves: OCTAVES.flatMap(({ frequency, amplitude }) => [
                frequency,
                amplitude,
                amplitude * frequency * Math.SQRT1_2,
                0,
            ]),
        },
    },
);
