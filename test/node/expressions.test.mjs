import { expect } from "chai";
import fc from "fast-check";
import { SlopeFitter } from "../../dist/geometry/slopes.js";
import { compile } from "../../dist/shader/cpu.js";
import { jacobian } from "../../dist/shader/derivative.js";
import * as m from "../../dist/shader/maths.js";
import { Node } from "../../dist/shader/node.js";
import { literal, Printer } from "../../dist/shader/printer.js";
import { Bounds } from "../../dist/shader/range.js";

/** Each as an expression, and in plain JavaScript. All keep ±1 within a few units. */
const OPERATIONS = [
    [m.add, (a, b) => a + b],
    [m.sub, (a, b) => a - b],
    [m.mul, (a, b) => a * b],
    [(a, b) => m.div(a, m.add(m.square(b), 1)), (a, b) => a / (b * b + 1)],
    [(a) => m.sin(a), Math.sin],
    [(a) => m.cos(m.neg(a)), Math.cos],
    [(a) => m.exp(m.sin(a)), (a) => Math.exp(Math.sin(a))],
    [(a) => m.log(m.add(m.cos(a), 2)), (a) => Math.log(Math.cos(a) + 2)],
    [(a, b) => m.atan2(a, m.add(m.cos(b), 2)), (a, b) => Math.atan2(a, Math.cos(b) + 2)],
    [(a) => m.asin(m.mul(m.sin(a), 0.5)), (a) => Math.asin(Math.sin(a) / 2)],
    [(a, b) => m.pow(m.add(m.sin(a), 2), m.cos(b)), (a, b) => (Math.sin(a) + 2) ** Math.cos(b)],
    [(a, b) => m.normalize([a, b, 1])[0], (a, b) => a / Math.hypot(a, b, 1)],
    [(a, b) => m.length([a, b, 1]), (a, b) => Math.hypot(a, b, 1)],
];

const recipes = fc.array(fc.tuple(fc.constantFrom(...OPERATIONS), fc.nat(), fc.nat()), { minLength: 2, maxLength: 10 });
const run = (steps, side, inputs) =>
    steps
        .reduce(
            (known, [operation, a, b]) => [...known, operation[side](known[a % known.length], known[b % known.length])],
            [...inputs, 0, 1, -1],
        )
        .slice(-2);
const coordinate = fc.integer({ min: -1000, max: 1000 }).map((n) => n / 1000);

describe("The expression layer", () => {
    it("evaluates, differentiates and bounds random formulas as plain arithmetic does", () => {
        fc.assert(
            fc.property(recipes, coordinate, coordinate, (steps, x, y) => {
                const program = compile(2, (inputs) => {
                    const outputs = run(steps, 0, inputs);
                    return [...outputs, ...inputs.flatMap((input) => jacobian(outputs).get(input) ?? [0, 0])];
                });
                program.inputs.set([x, y]);
                program.run();
                const slope = (dx, dy) =>
                    run(steps, 1, [x + dx, y + dy]).map(
                        (ahead, i) => (ahead - run(steps, 1, [x - dx, y - dy])[i]) / 2e-6,
                    );
                const expected = [...run(steps, 1, [x, y]), ...slope(1e-6, 0), ...slope(0, 1e-6)];
                expected.forEach((wanted, i) =>
                    expect(program.outputs[i]).to.be.closeTo(wanted, 1e-6 * (1 + Math.abs(wanted))),
                );

                const ranges = new Bounds(
                    run(
                        steps,
                        0,
                        [0, 1].map(() => new Node({ range: () => [-1, 1] })),
                    ),
                ).measure();
                ranges.forEach(([low, high], i) => expect(expected[i]).to.be.within(low - 1e-9, high + 1e-9));
            }),
            { seed: 11, numRuns: 1000 },
        );
    });

    it("takes a chain of 20,000 diamonds and clamps with no deep stack, in text that grows in step with it", () => {
        const printedLength = (count) => {
            const x = new Node({ isVariable: true, print: () => "x" });
            let value = x;
            for (let i = 0; i < count; i++) value = m.min(m.mul(m.sin(value), m.add(value, 1)), 2);
            let [code, names] = ["", 0];
            new Printer({
                language: "glsl",
                write: (line) => (code += line),
                freshName: () => `v${String(names++).padStart(7, "0")}`,
            }).scalars(jacobian([value]).get(x));
            return code.length;
        };
        expect(printedLength(20_000) / printedLength(2000)).to.be.within(9, 11);
    });

    it("writes numbers that both languages read", () => {
        expect([1, -2, 1e-7, 1e21, Infinity, 0.1].map(literal)).to.deep.equal([
            "1.0",
            "(-2.0)",
            "1e-7",
            "1e+21",
            "3.4e+38",
            "0.1",
        ]);
    });
});

describe("Fitted slopes", () => {
    it("are exact for a linear attribute on an irregular, unindexed fan with a collapsed triangle", () => {
        const corners = [
            [0, 0],
            [1, 0],
            [0.2, 0.7],
            [0, 0],
            [0.2, 0.7],
            [-2, 0.1],
            [0, 0],
            [0, 0],
            [1, 0],
        ];
        const surface = {
            count: 9,
            positions: corners.flatMap(([x, y]) => [x, y, 0]),
            normals: corners.flatMap(() => [0, 0, 1]),
            indices: corners.map((_, i) => i),
        };
        const data = new Float32Array(18);
        Array.from(
            new SlopeFitter(surface, data, 2).fit([
                { values: corners.map(([x, y]) => 3 * x - 2 * y), width: 1, offset: 0 },
            ]),
        );
        data.forEach((slope, i) => expect(slope).to.be.closeTo(i % 2 ? -2 : 3, 1e-3));
    });
});
