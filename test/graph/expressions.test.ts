/** Random expressions with branches and loops, as every reader sees them. */
import { expect } from "chai";
import * as S from "../../src/index.js";
import * as m from "../../src/shader.js";
import { jacobian } from "../../src/shader/derivative.js";
import { Node } from "../../src/shader/node.js";
import { Bounds } from "../../src/shader/range.js";
import { record, replay } from "../../src/shader/recording.js";
import { onBackends } from "../harness/backends.js";
import { evaluate } from "../harness/graphs.js";
import { range, seeded } from "../harness/numbers.js";

/** The same words over plain numbers. `margins` hears how near each branch came to going the other way. */
const plainMaths = (margins) => ({
    add: (a, b) => a + b,
    mul: (a, b) => a * b,
    sin: Math.sin,
    exp: Math.exp,
    atan2: Math.atan2,
    when: (condition, inside, otherwise) => (margins.push(Math.abs(condition)), condition > 0 ? inside : otherwise),
    repeat: (count, initial, step) => range(count).reduce(step, initial),
});

/** A function of some maths and of the values in scope. Each keeps ±1 within a few units. */
function randomExpression(random, depth) {
    const [share, constant, turns] = [random(0, 1), random(-1, 1), random.pick([0, 1, 3, 4])];
    if (!depth) return (_, scope) => scope[Math.min(scope.length - 1, Math.floor(share * scope.length))];
    const [a, b, c] = range(3).map(() => randomExpression(random, random(0, 1) < 0.75 ? depth - 1 : 0));
    return random.pick([
        (M, scope) => M.add(a(M, scope), M.mul(b(M, scope), constant)),
        (M, scope) => M.mul(M.sin(a(M, scope)), b(M, scope)),
        (M, scope) => M.atan2(a(M, scope), M.exp(M.sin(b(M, scope)))),
        (M, scope) => M.when(M.add(a(M, scope), constant / 2), [b(M, scope)], [c(M, scope)])[0],
        (M, scope) => {
            const step = ([x, y], index) => [M.sin(M.add(b(M, [...scope, x, y]), index)), M.mul(M.add(x, y), 0.5)];
            return M.add(...M.repeat(turns, [a(M, scope), constant], step));
        },
    ]);
}

const CASES = range(24).map((seed) => randomExpression(seeded(seed + 1), 4));
const random = seeded(99);
const POINTS = range(40).map(() => [random(-1, 1), random(-1, 1)]);

/** The value and its two derivatives, or nothing beside a branch's edge. */
function reference(expression, [x, y]) {
    const margins = [];
    const at = (dx, dy) => expression(plainMaths(margins), [x + dx, y + dy]);
    const results = [at(0, 0), (at(1e-6, 0) - at(-1e-6, 0)) / 2e-6, (at(0, 1e-6) - at(0, -1e-6)) / 2e-6];
    return Math.min(...margins) > 2e-3 ? results : undefined;
}

/** A value of two variables, and its derivatives. */
function withDerivatives(maths, variables) {
    const value = maths(variables);
    return [value, ...variables.map((variable) => jacobian([value]).get(variable)?.[0] ?? 0)];
}

function expectAsReference(expression, resultsAt, tolerance) {
    const known = POINTS.map((point, i) => [reference(expression, point), resultsAt(point, i)]).filter(
        ([expected]) => expected,
    );
    expect(known.length).to.be.above(POINTS.length / 2);
    for (const [expected, actual] of known)
        expected.forEach((wanted, i) => expect(actual[i]).to.be.closeTo(wanted, tolerance * (1 + Math.abs(wanted))));
}

function onCpu(maths) {
    const program = m.compile(2, (variables) => withDerivatives(maths, variables));
    return (point) => (program.inputs.set(point), program.run(), [...program.outputs]);
}

describe("Random expressions with branches and loops", () => {
    CASES.forEach((expression, seed) =>
        it(`${seed}: the CPU, the derivative, the range and a saved copy agree with plain arithmetic`, () => {
            expectAsReference(
                expression,
                onCpu((variables) => expression(m, variables)),
                1e-5,
            );

            const inputs = range(2).map(() => new Node({ isVariable: true }));
            const saved = JSON.parse(JSON.stringify(record([expression(m, inputs)], inputs, [])));
            expectAsReference(
                expression,
                onCpu((variables) => replay(saved, variables)[0]),
                1e-5,
            );

            const [[low, high]] = new Bounds([
                expression(
                    m,
                    range(2).map(() => new Node({ range: () => [-1, 1] })),
                ),
            ]).measure();
            expect(high - low).to.be.below(100);
            for (const point of POINTS) expect(expression(plainMaths([]), point)).to.be.within(low - 1e-9, high + 1e-9);
        }),
    );
});

onBackends("Random expressions with branches and loops", (test) => {
    CASES.forEach((expression, seed) =>
        test(`${seed}: the GPU gives the value and its derivatives`, async (scene) => {
            const Block = m.defineBlock({
                name: "RandomBlock",
                summary: "",
                inputs: { point: m.vec2("") },
                outputs: { output: m.vec3("") },
                maths({ point }) {
                    const variables = point.map(
                        (given) => new Node({ isVariable: true, print: (_printer, [text]) => text }, [given]),
                    );
                    return { output: withDerivatives((scope) => expression(m, scope), variables) };
                },
            });
            const pixels = await evaluate(
                scene,
                POINTS.map((point) => [point]),
                (point) => S.wire(new Block(), { point }).output,
            );
            expectAsReference(expression, (_, i) => pixels[i], 5e-3);
        }),
    );
});

describe("Expressions", () => {
    it("have a value and a derivative through a branch", () => {
        const at = onCpu(([x]) => m.when(x, [m.mul(x, x)], [0])[0]);
        expect([at([3, 0]), at([-3, 0])]).to.deep.equal([
            [9, 6, 0],
            [0, 0, 0],
        ]);
    });

    it("run a loop on the CPU", () => {
        expect(onCpu(() => m.repeat(3, [5], (state) => m.mul(state, 2))[0])([0, 0])[0]).to.equal(40);
    });

    it("refuse vectors of different widths", () => {
        expect(() => m.add([1, 2, 3], [10, 20])).to.throw(TypeError, /2 and 3/);
        expect(() => m.when(1, [1, 2], [1])).to.throw(TypeError, /2 and 1/);
        expect(() => m.repeat(2, [1, 2], () => [1])).to.throw(TypeError, /2 and 1/);
    });

    it("are refused by a reader that does not know one of their nodes", () => {
        const unknown = () => new Node({ print: () => "x" }, [new Node({ isVariable: true })]);
        expect(() => m.compile(1, () => [unknown()])).to.throw(/CPU cannot/);
    });
});
