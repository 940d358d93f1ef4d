/** Users' own maths: formulas in sockets, and blocks. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { add, ddx, defineBlock, float, mul, repeat, sin, sub, vec3, when, xyz } from "../../src/shader.js";
import { onBackends, takeErrors } from "../harness/backends.js";
import { attribute, reloaded } from "../harness/graphs.js";
import { expectAlike, litBall, pbrWith, pictureOf, stripes } from "../harness/hosts.js";
import { worst } from "../harness/numbers.js";
import { built, pause, render } from "../harness/render.js";
import { errorsAgainstGeometry, fineGround, perVertex } from "../harness/vertices.js";

/** The block of docs/own-maths.md. */
const DunesBlock = defineBlock({
    name: "DunesBlock",
    summary: "Dunes that rise east of a line.",
    inputs: { position: vec3("The point."), height: float("How high the largest dune is.", 0.1) },
    outputs: { output: vec3("The moved point.") },
    carriesPosition: true,
    maths({ position: [x, y, z], height }) {
        const [dunes] = repeat(3, [0, height, 3], ([total, size, rate]) => [
            add(total, mul(size, sin(mul(add(x, z), rate)))),
            mul(size, 0.4),
            mul(rate, 1.9),
        ]);
        const [rise] = when(x, [mul(dunes, x, x)], [0]);
        return { output: [x, add(y, rise), z] };
    },
});
S.registerBlocks([DunesBlock]);

const dunes = { position: (position) => S.wire(new DunesBlock("Dunes"), { position }).output };

onBackends("A user's block", (test) => {
    test("with a branch and a loop has normals within 0.5° of the geometry's", async (scene) => {
        const ground = fineGround(scene, 200);
        const moved = () => dunes.position(attribute("position"));
        const [positions, normals] = [
            await perVertex(ground, moved()),
            await perVertex(ground, S.wire(new S.RebuildNormalBlock(), { position: moved() }).normal),
        ];
        expect(worst(positions.map(([, y]) => y))).to.be.above(0.05);
        expect(worst(errorsAgainstGeometry(ground, positions, normals))).to.be.below(0.5);
    });

    test("is saved, grows bounds by a finite amount, and draws alike on both hosts", async (scene) => {
        const ball = litBall(scene);
        const material = await built(S.toNodeMaterial(pbrWith(scene), dunes));
        const expected = await pictureOf(ball, material);
        expect(ball.getBoundingInfo().maximum.y).to.be.within(1.75, 2.5);
        await expectAlike(await pictureOf(ball, await built(reloaded(material))), expected, 0, "reloaded block");
        await expectAlike(
            await pictureOf(ball, S.applySurface(pbrWith(scene), dunes)._material),
            expected,
            2,
            "hosted block",
        );
    });
});

onBackends("A formula", (test) => {
    const sockets = (texture) => ({
        albedo: S.formula(
            (color, { sampleColor, uniform, uv, time }) =>
                add(mul(color, xyz(sampleColor(texture, mul(uv, 2))), uniform("gain", 1.2)), mul(time, 0)),
            "Tint",
        ),
        roughness: S.formula((roughness) => sub(roughness, 0.2)),
    });

    test("reads a texture, uniforms and its socket, as stock properties do", async (scene) => {
        const ball = litBall(scene);
        const material = await built(
            S.toNodeMaterial(pbrWith(scene), sockets(Object.assign(stripes(scene), { gammaSpace: true }))),
        );
        material.getBlockByName("gain").value = 0.5;
        const albedoTexture = Object.assign(stripes(scene), { gammaSpace: true, uScale: 2, vScale: 2, level: 0.5 });
        await expectAlike(
            await pictureOf(ball, material),
            await pictureOf(ball, pbrWith(scene, { albedoTexture, roughness: 0.3 })),
            1,
            "formula",
        );
    });

    test("is saved as data, and opens with its picture", async (scene) => {
        const ball = litBall(scene);
        const material = await built(
            S.createSurfaceMaterial("tinted", scene, [sockets(stripes(scene)), S.wobble({ speed: 0 })]),
        );
        expect(JSON.stringify(material.serialize())).not.to.match(/=>|function/);
        expect(
            ["Tint time", "wobble amplitude", "wobble wavenumber", "wobble speed", "wobble time"].filter(
                (name) => !material.getBlockByName(name),
            ),
        ).to.deep.equal([]);
        await expectAlike(
            await pictureOf(ball, await built(reloaded(material))),
            await pictureOf(ball, material),
            0,
            "reloaded formula",
        );
    });

    test("samples a texture in a loop, in a branch or with a count of each pixel's own", async (scene) => {
        const ball = litBall(scene);
        const texture = stripes(scene);
        const drawn = async (maths) =>
            pictureOf(ball, await built(S.createSurfaceMaterial("blurred", scene, { albedo: S.formula(maths) })));
        const summed = (count, { sample, uv }) =>
            repeat(count, [0], ([total], i) => [add(total, mul(sample(texture, add(uv, mul(i, 0.02)))[0], 0.5))]);
        const expected = await drawn((_, { sample, uv }) =>
            mul(add(sample(texture, uv)[0], sample(texture, add(uv, 0.02))[0]), 0.5),
        );
        await expectAlike(
            await drawn((_, inputs) => when(add(inputs.uv[0], 1), summed(2, inputs), [0])),
            expected,
            1,
            "loop in a branch",
        );
        await expectAlike(
            await drawn((_, inputs) => summed(add(mul(inputs.uv[0], 0.5), 2.25), inputs)),
            expected,
            1,
            "loop of own count",
        );
    });

    test("keeps two values of one name apart, so two wobbles have two amplitudes", (scene) => {
        const material = S.createSurfaceMaterial("twice", scene, [
            S.wobble({ amplitude: 0.1 }),
            S.wobble({ amplitude: 0.02 }),
        ]);
        const amplitudes = material.getInputBlocks().filter(({ name }) => name === "wobble amplitude");
        expect(amplitudes.map(({ value }) => value)).to.have.members([0.1, 0.02]);
    });

    test("keeps users' names out of its shader", async (scene) => {
        const name = '"; }\n#include<nothing>';
        const material = S.createSurfaceMaterial("named", scene, {
            albedo: S.formula((color, { uniform }) => mul(color, uniform(name, 0.5)), name),
        });
        litBall(scene).material = await built(material);
        expect((await render(scene, 8)).center[0]).to.be.within(0.1, 1);
    });
});

onBackends(
    "Bad maths",
    (test) => {
        test("in a formula is named", (scene) => {
            const made = (maths) => () => S.createSurfaceMaterial("bad", scene, { albedo: S.formula(maths, "Mine") });
            expect(made(([x, y]) => [x, y])).to.throw(/Mine: its socket holds 3 numbers, and the formula gives 2/);
            expect(made(([x]) => x + 1)).to.throw(/Use add/);
            expect(made(([x]) => (x > 0.5 ? 1 : 0))).to.throw(/Use add/);
            expect(made((_, { uniform }) => uniform("color", [1, 0, 0]))).to.throw(
                /Mine: uniform "color" has the name of a mesh's attribute/,
            );
            expect(made((color, { uniform }) => mul(color, uniform("gain", NaN)))).to.throw(/Mine.*gain/);
            expect(made((color) => add(color, [1, 2]))).to.throw(/2 and 3/);
        });

        test("in the vertex shader is named", async (scene) => {
            const material = S.createSurfaceMaterial("bad", scene, {
                position: S.formula((point) => add(point, ddx(point)), "Mine"),
            });
            while (material.buildIsInProgress) await pause();
            expect(takeErrors().join()).to.match(/"Mine": ddx compares pixels/);
        });

        test("in a file is named, whether damaged or newer", async (scene) => {
            const saved = (await built(S.createSurfaceMaterial("jelly", scene, S.wobble()))).serialize();
            const opened = (change) => () => {
                const copy = JSON.parse(JSON.stringify(saved));
                change(copy.blocks.find(({ name }) => name === "wobble").settings.formula);
                B.NodeMaterial.Parse(copy, scene);
            };
            expect(opened((formula) => (formula.version = 2))).to.throw(/"wobble".*version 2. Update/);
            expect(opened((formula) => (formula.steps[0][0] = "constructor"))).to.throw(/"wobble".*damaged/);
            expect(opened((formula) => (formula.values[0].name = "a; b"))).to.throw(/"wobble".*damaged/);
        });

        test("in a block's name is refused when it is registered", () => {
            const named = (name) => defineBlock({ ...DunesBlock.declaration, name });
            expect(() => S.registerBlocks([named("AddBlock")])).to.throw(/Babylon has a class named AddBlock/);
            expect(() => S.registerBlocks([named('a"b')])).to.throw(/letters and digits/);
        });
    },
    ["WebGL2"],
);
