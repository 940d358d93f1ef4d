import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends } from "../harness/backends.js";
import { drawRows, evaluate, screenClip, screenQuad, showing, value, wire } from "../harness/graphs.js";
import {
    cross,
    degrees,
    dot,
    expectClose,
    norm,
    pack,
    plus,
    range,
    seeded,
    times,
    unit,
    unpack,
    worst,
} from "../harness/numbers.js";
import { frame, pause, settle } from "../harness/render.js";

/** Rodrigues' formula for the least rotation from +z to the base: what RNM is meant to be. */
function rotated(base, v) {
    const axis = cross([0, 0, 1], base);
    return plus(plus(times(v, base[2]), cross(axis, v)), times(axis, dot(axis, v) / (1 + base[2])));
}

const FORMULAS = {
    UDN: (a, b) => [a[0] + b[0], a[1] + b[1], a[2]],
    Whiteout: (a, b) => [a[0] + b[0], a[1] + b[1], 2 * ((a[2] + 1) / 2) * ((b[2] + 1) / 2) - 1],
    RNM: rotated,
    Unity: (a, b) => [
        b[0] * a[2] + b[1] * a[0] + b[2] * a[0],
        b[0] * a[1] + b[1] * a[2] + b[2] * a[1],
        -b[0] * a[0] - b[1] * a[1] + b[2] * a[2],
    ],
    WhiteoutUnpacked: (a, b) => [a[0] + b[0], a[1] + b[1], a[2] * b[2]],
    PartialDerivative: (a, b) => times([a[0] / a[2] + b[0] / b[2], a[1] / a[2] + b[1] / b[2], 1], a[2] * b[2]),
    Linear: plus,
};

const combiner = (method, settings = {}) =>
    Object.assign(new S.NormalCombineBlock("combine"), { method: S.NormalCombineMethod[method], ...settings });
const combined = async (scene, block, rows) =>
    (await evaluate(scene, rows, (base, detail, strength) => wire(block, { base, detail, strength }).output)).map(
        unpack,
    );
const random = seeded(1);
const PAIRS = range(2000).map(() => [pack(random.direction(75)), pack(random.direction(75))]);

onBackends("Combining normals", (test) => {
    for (const [method, formula] of Object.entries(FORMULAS)) {
        test(`${method} is within 0.01° of its formula, at unit length`, async (scene) => {
            const results = await combined(scene, combiner(method), PAIRS);
            expect(worst(results.map((n, i) => degrees(n, formula(...PAIRS[i].map(unpack)))))).to.be.below(0.01);
            expect(worst(results.map((n) => Math.abs(norm(n) - 1)))).to.be.below(1e-5);
        });

        test(`${method} keeps the formula's length with normalize off`, async (scene) => {
            const results = await combined(scene, combiner(method, { normalize: false }), PAIRS);
            results.forEach((n, i) => expectClose(n, formula(...PAIRS[i].map(unpack)), 1e-5));
        });

        test(`${method}: flat on flat is flat, and black or grey is finite`, async (scene) => {
            const texels = [pack([0, 0, 1]), [0, 0, 0], [0.5, 0.5, 0.5], [0.5, 0.5, 0]];
            const rows = texels.flatMap((base) =>
                texels.flatMap((detail) => [1, 0].map((strength) => [base, detail, strength])),
            );
            for (const normalize of [true, false]) {
                const [flat] = await combined(scene, combiner(method, { normalize }), rows);
                expectClose(normalize ? flat : unit(flat), [0, 0, 1], 1e-6);
            }
        });
    }

    for (const method of ["UDN", "Whiteout", "RNM", "Unity"]) {
        test(`${method}BlendBlock is that method`, async (scene) => {
            const results = await combined(scene, new S[`${method}BlendBlock`]("blend"), PAIRS);
            expect(worst(results.map((n, i) => degrees(n, FORMULAS[method](...PAIRS[i].map(unpack)))))).to.be.below(
                0.01,
            );
        });
    }

    test("RNM is the default, and opposite tilts cancel", async (scene) => {
        const [n] = await combined(scene, new S.NormalCombineBlock("combine"), [
            [pack([0.6, 0, 0.8]), pack([-0.6, 0, 0.8])],
        ]);
        expectClose(n, [0, 0, 1], 1e-6);
    });

    test("a tilt on itself", async (scene) => {
        const expected = {
            UDN: [0.832, 0, 0.555],
            Whiteout: [0.888, 0, 0.459],
            WhiteoutUnpacked: [0.882, 0, 0.471],
            RNM: [0.96, 0, 0.28],
        };
        for (const [method, wanted] of Object.entries(expected)) {
            expectClose(
                (await combined(scene, combiner(method), [[pack([0.6, 0, 0.8]), pack([0.6, 0, 0.8])]]))[0],
                wanted,
                6e-4,
                method,
            );
        }
    });

    test("strength scales the detail's slope and keeps its length", async (scene) => {
        const rows = PAIRS.map(([base, detail]) => [base, pack(times(unpack(detail), 0.9)), random(0, 3)]);
        const results = await combined(scene, combiner("UDN"), rows);
        const expected = rows.map(([base, detail, s]) => {
            const [x, y, z] = unpack(detail);
            return FORMULAS.UDN(unpack(base), times(unit([s * x, s * y, z]), norm([x, y, z])));
        });
        expect(worst(results.map((n, i) => degrees(n, expected[i])))).to.be.below(0.01);
    });

    test("changing the method of a drawn material takes effect with no call, and no blank frame", async (scene) => {
        const block = combiner("UDN");
        const material = showing(
            scene,
            wire(block, { base: value(pack([0.6, 0, 0.8])), detail: value(pack([0.6, 0, 0.8])) }).output,
            screenClip(),
        );
        expectClose(unpack((await drawRows(scene, material, 1))[0]), [0.832, 0, 0.555], 1e-3);
        const quad = Object.assign(screenQuad(scene), { material });
        await settle(scene);
        block.method = S.NormalCombineMethod.RNM;
        let draws = 0;
        quad.onBeforeDrawObservable.add(() => draws++);
        for (let i = 0; i < 4; i++) await pause(20).then(() => frame(scene));
        expect(draws).to.equal(4);
        quad.dispose();
        expectClose(unpack((await drawRows(scene, material, 1))[0]), [0.96, 0, 0.28], 1e-3);
    });
});
