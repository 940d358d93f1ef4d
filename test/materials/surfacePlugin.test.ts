/** The life of a graph on a stock material. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { add, mul, sin } from "../../src/shader.js";
import { onBackends, takeErrors } from "../harness/backends.js";
import { expectAlike, expectUnlike, litBall, pbrWith, pictureOf, stripes } from "../harness/hosts.js";
import { range } from "../harness/numbers.js";
import { bumps } from "../harness/pbr.js";
import { savableTexture } from "../harness/readyMade.js";
import { built, frame, pause, render, UNDRAWN } from "../harness/render.js";

const { Color3 } = B;
const set = Object.assign;
const [GREEN, BLUE] = [new Color3(0.1, 0.6, 0.2), new Color3(0.1, 0.2, 0.8)];
const painted = (albedo) => S.surfaceMaps({ albedo });
const jelly = () => S.wobble({ amplitude: 0.1, speed: 0 });
const checks = (scene) => savableTexture(scene, (u, v) => [u, v, 0.5, (Math.floor(6 * u) + Math.floor(4 * v)) % 2]);
const leaf = (scene) => [
    S.surfaceMaps({ albedo: checks(scene), alpha: checks(scene), alphaCutoff: 0.5, twoSided: true }),
    jelly(),
];
const asText = (saved) => JSON.stringify(saved);

async function apply(material, sockets) {
    const plugin = S.applySurface(material, sockets);
    await built(plugin.graph);
    return plugin;
}

onBackends("A surface plugin", (test) => {
    test("keeps two graphs apart in one scene, and shares a program between equal ones", async (scene) => {
        const ball = litBall(scene);
        const doubled = { albedo: S.formula((color) => mul(color, [0.1, 1.5, 1])) };
        const materials = [painted(GREEN), doubled, painted(BLUE)].map(
            (sockets) => S.applySurface(pbrWith(scene), sockets)._material,
        );
        const effects = [];
        for (const [i, albedoColor] of [GREEN, new Color3(0.07, 0.6, 0.2), BLUE].entries()) {
            const copy = ball.clone("copy");
            ball.isVisible = false;
            const picture = await pictureOf(set(copy, { isVisible: true }), materials[i]);
            effects.push(copy.subMeshes[0]._drawWrappers.findLast((wrapper) => wrapper?.effect).effect.defines);
            await expectAlike(picture, await pictureOf(copy, pbrWith(scene, { albedoColor })), 1, `graph ${i}`);
            copy.isVisible = false;
        }
        expect(effects[0]).to.equal(effects[2]).and.not.equal(effects[1]);
    });

    test("takes a second graph in place of the first, goes when disposed, and can come back", async (scene) => {
        const ball = litBall(scene);
        const material = pbrWith(scene);
        expect(S.lostFeatures(material)).to.deep.equal([]);
        const [before, saved, count] = [await pictureOf(ball, material), material.serialize(), scene.materials.length];
        const first = await apply(material, leaf(scene));
        expectUnlike(await pictureOf(ball, material), before);

        const plugin = await apply(material, painted(GREEN));
        expect(plugin).to.equal(first);
        const green = await pictureOf(ball, material);
        expect(S.lostFeatures(material)).to.deep.equal(["Surface"]);
        plugin.dispose();
        await expectAlike(await pictureOf(ball, material), before, 0, "disposed");
        for (const [key, value] of Object.entries(material.serialize())) expect(value, key).to.deep.equal(saved[key]);
        expect([scene.materials.length, S.lostFeatures(material), material.shadowDepthWrapper]).to.deep.equal([
            count,
            [],
            null,
        ]);
        expect(() => plugin.graph).to.throw(/"theirs" has been disposed/);

        await apply(material, painted(GREEN));
        await expectAlike(await pictureOf(ball, material), green, 0, "applied again");
        await expectAlike(green, await pictureOf(ball, pbrWith(scene, { albedoColor: GREEN })), 1, "second graph");
        const { graph } = plugin;
        material.dispose();
        expect(graph.attachedBlocks).to.deep.equal([]);
    });

    test("follows its inputs, its host's properties and edits of its graph, frozen or not", async (scene) => {
        const ball = litBall(scene);
        const material = pbrWith(scene);
        const { graph } = await apply(material, painted(GREEN));
        const expectAs = async (settings, name) =>
            expectAlike(await pictureOf(ball, material), await pictureOf(ball, pbrWith(scene, settings)), 1, name);
        material.roughness = 0.2;
        await expectAs({ albedoColor: GREEN, roughness: 0.2 }, "host's roughness");
        material.freeze();
        await pictureOf(ball, material);
        graph.getBlockByName("albedo").value = BLUE;
        await expectAlike(
            await pictureOf(ball, material),
            await pictureOf(ball, pbrWith(scene, { albedoColor: BLUE, roughness: 0.2 })),
            1,
            "frozen",
        );

        // A socket that had no wire, and so no plumbing.
        S.uniform("glow", GREEN).connectTo(graph.getBlockByName("Surface output").emissive);
        graph.build();
        await pause();
        await built(graph);
        await expectAs({ albedoColor: BLUE, roughness: 0.2, emissiveColor: GREEN }, "edited");
    });

    test("starts from its own host's clear coat and anisotropy, whichever other material has the same graph", async (scene) => {
        const ball = litBall(scene);
        const halved = (name) => S.formula((value) => mul(value, 0.5), name);
        const sockets = { clearCoat: halved("coat"), anisotropy: halved("grain") };
        const finished = (material, intensity) => {
            set(material.clearCoat, { isEnabled: true, intensity, roughness: 0.2, useRoughnessFromMainTexture: false });
            set(material.anisotropy, { isEnabled: true, intensity });
            return material;
        };
        const [bare, coated] = [pbrWith(scene, { metallic: 0.7 }), finished(pbrWith(scene, { metallic: 0.7 }), 1)];
        for (const material of [bare, coated]) await apply(material, sockets);
        await pictureOf(ball, bare);
        ball.clone("keeps the effect").position.z = -100;
        const expected = await pictureOf(ball, finished(pbrWith(scene, { metallic: 0.7 }), 0.5));
        await expectAlike(await pictureOf(ball, coated), expected, 1, "own coat");
        await pictureOf(ball, bare);
        await expectAlike(await pictureOf(ball, finished(bare, 1)), expected, 1, "coat added later");
    });

    test("keeps its owner's later settings through a rebuild and a clone, and a new cut-off builds nothing", async (scene) => {
        const ball = litBall(scene);
        const material = pbrWith(scene);
        const { graph } = await apply(material, leaf(scene));
        let builds = 0;
        graph.onBuildObservable.add(() => builds++);
        await pictureOf(ball, set(material, { alphaCutOff: 0.8, backFaceCulling: true }));
        expect(builds).to.equal(0);
        graph.build();
        for (const one of [material, material.clone("clone")])
            expect(one).to.include({ alphaCutOff: 0.8, backFaceCulling: true });
    });

    test("tests its alpha socket, and no longer blends it, once the material has a cut-out map", async (scene) => {
        const ball = litBall(scene);
        const material = pbrWith(scene);
        await apply(material, { alpha: S.formula((alpha) => mul(alpha, 0.9)) });
        expect(material.needAlphaBlendingForMesh(ball)).to.equal(true);
        const albedoTexture = set(stripes(scene), { hasAlpha: true });
        const expected = await pictureOf(
            ball,
            pbrWith(scene, { albedoTexture, alpha: 0.9, transparencyMode: B.Material.MATERIAL_ALPHATEST }),
        );
        await expectAlike(await pictureOf(ball, set(material, { albedoTexture })), expected, 1, "cut out later");
    });

    for (const [name, maps] of Object.entries({
        "its albedo's alpha": (texture) => ({ albedoTexture: set(texture, { hasAlpha: true }) }),
        "an opacity map": (opacityTexture) => ({ opacityTexture }),
        "a grey opacity map": (texture) => ({ opacityTexture: set(texture, { getAlphaFromRGB: true }) }),
    })) {
        test(`has the holes of ${name} in the depth map, where it has them in the picture`, async (scene) => {
            const ball = litBall(scene);
            const material = pbrWith(scene, {
                ...maps(stripes(scene)),
                transparencyMode: B.Material.MATERIAL_ALPHATEST,
                alphaCutOff: 0.55,
            });
            await apply(material, jelly());
            const depths = scene.enableDepthRenderer(null, false, true).getDepthMap();
            ball.material = material;
            const { pixels } = await render(scene, 128);
            const depth = await depths.readPixels();
            const isDrawn = pixels.map(([red]) => red !== UNDRAWN);
            expect(isDrawn.filter(Boolean).length).to.be.within(2000, 8000);
            expect(isDrawn.filter((is, i) => is !== depth[(i * depth.length) / pixels.length] < 1).length).to.be.below(
                40,
            );
        });
    }

    test("moves its clock on in a frozen material", async (scene) => {
        const ball = litBall(scene);
        const material = pbrWith(scene);
        const time = (await apply(material, S.wobble())).graph.getBlockByName("wobble time");
        await pictureOf(ball, material);
        material.freeze();
        frame(scene);
        const before = time.value;
        await pause(20);
        frame(scene);
        expect(time.value).to.be.above(before);
    });

    test("is cloned, with textures that have no address, and the clone lives alone", async (scene) => {
        const ball = litBall(scene);
        const material = pbrWith(scene);
        const plugin = await apply(material, [
            S.surfaceMaps({ albedo: stripes(scene), normal: bumps(scene) }),
            jelly(),
        ]);
        const expected = await pictureOf(ball, material);
        const clone = material.clone("clone");
        plugin.dispose();
        await expectAlike(await pictureOf(ball, clone), expected, 0, "clone");
    });

    test("is saved and loaded with its material, and then still leaves it as it was", async (scene) => {
        const ball = litBall(scene);
        const material = pbrWith(scene);
        const before = await pictureOf(ball, material);
        await apply(material, leaf(scene));
        const expected = await pictureOf(ball, material);
        const saved = JSON.parse(asText(B.SceneSerializer.Serialize(scene).materials));
        expect(saved.map(({ name }) => name)).not.to.include("theirs surface");
        const loaded = B.Material.Parse(
            saved.find(({ name }) => name === "theirs"),
            scene,
            "",
        );
        await expectAlike(await pictureOf(ball, loaded), expected, 0, "loaded");
        loaded.pluginManager.getPlugin("Surface").dispose();
        await expectAlike(await pictureOf(ball, loaded), before, 0, "loaded and disposed");
        expect(loaded).to.include({ backFaceCulling: true, transparencyMode: null });
    });

    test("takes a whole material's saved graph, and its own graph is a whole material", async (scene) => {
        const ball = litBall(scene);
        const white = () =>
            pbrWith(scene, { albedoColor: Color3.White(), roughness: 1, forceIrradianceInFragment: true });
        const whole = await built(S.createSurfaceMaterial("leaf", scene, leaf(scene)));
        const expected = await pictureOf(ball, whole);
        let plugin;
        for (const saved of [
            whole,
            whole.serialize(),
            `\uFEFF${JSON.stringify(whole.serialize(), null, 2).replaceAll("\n", "\r\n")}`,
        ]) {
            const material = white();
            plugin = await apply(material, saved);
            await expectAlike(await pictureOf(ball, material), expected, 2, "saved graph");
        }
        const again = await built(
            B.NodeMaterial.Parse(JSON.parse(asText(plugin.graph.serialize())), scene, "", whole.shaderLanguage),
        );
        await expectAlike(await pictureOf(ball, again), expected, 2, "whole again");
    });

    test("grows the bounds of its meshes, and lets them be picked where they are drawn", async (scene) => {
        const ball = litBall(scene);
        const plugin = await apply(pbrWith(scene), {
            position: S.formula((point) => add(mul(point, 0.2), [1.5, 0, 0])),
        });
        await pictureOf(ball, plugin._material);
        expect(ball.getBoundingInfo().maximum.x).to.be.above(1.83);
        const picker = new B.GPUPicker();
        S.setDisplacedPickingList(picker, [ball]);
        const at = (x) => picker.pickAsync(64 + (x * 64) / (5 * Math.tan(0.4)), 64);
        const drawing = setInterval(() => frame(scene), 10);
        const picks = [await at(1.5), await at(0)];
        clearInterval(drawing);
        picker.dispose();
        expect(picks.map((pick) => pick?.mesh.name)).to.deep.equal(["ball", undefined]);
        plugin.dispose();
        expect(ball.getBoundingInfo().maximum.x).to.be.closeTo(1.7, 1e-3);
    });

    test("names a graph that needs too many samplers, and the rest of the frame draws", async (scene) => {
        const ball = litBall(scene);
        const empty = await pictureOf(set(ball, { isVisible: false }), null);
        const textures = range(scene.getEngine().getCaps().maxTexturesImageUnits).map(() => stripes(scene));
        const { _material } = await apply(pbrWith(scene), {
            albedo: S.formula((_, { sample }) => add(...textures.map((texture) => sample(texture)[0]))),
        });
        set(ball, { isVisible: true, material: _material });
        const errors = [];
        for (let i = 0; i < 200 && !errors.length; i++) {
            frame(scene);
            errors.push(...takeErrors());
            await pause(10);
        }
        expect(errors).to.have.length(1);
        expect(errors[0]).to.match(/Material "theirs" is not drawn on "ball": it needs \d+ samplers/);
        await expectAlike(await pictureOf(ball, _material), empty, 0, "refused");
    });
});

onBackends(
    "A surface plugin's refusals",
    (test) => {
        const lit = (_own, graph) =>
            S.wire(new B.LightBlock("My light"), { worldPosition: graph.worldPosition }).diffuseOutput;

        test("name the material, block, socket or option, and leave the graph that was there", async (scene) => {
            const material = pbrWith(scene);
            const { graph } = await apply(material, jelly());
            const tinted = await built(S.createSurfaceMaterial("tinted", scene));
            const [fog, output] = ["Fog", "Fragment output"].map((name) => tinted.getBlockByName(name));
            fog.output.disconnectFrom(output.rgb);
            S.wire(new B.OneMinusBlock("Negative"), { input: fog.output }).output.connectTo(output.rgb);
            const stock = new B.NodeMaterial("Stock", scene);
            stock.setToDefault();
            const strange = (await built(S.createSurfaceMaterial("strange", scene))).serialize();
            strange.blocks[0].customType = "BABYLON.MissingBlock";
            const count = scene.materials.length;

            for (const [surface, message] of [
                [{ albedo: lit }, /applySurface\("theirs"\): LightBlock "My light" cannot run on a stock material/],
                [tinted, /OneMinusBlock "Negative" changes the lit colour/],
                [stock, /has no SurfaceOutputBlock/],
                [strange, /BABYLON.MissingBlock, is not registered/],
                ["{ oops", /the saved graph is not JSON/],
                [{ albedoo: lit }, /albedoo.*albedo/],
                [{ options: { indexOfRefraction: 2 } }, /"indexOfRefraction" is for a whole node material/],
            ]) {
                expect(() => S.applySurface(material, surface)).to.throw(message);
            }
            expect([material.pluginManager.getPlugin("Surface").graph, scene.materials.length]).to.deep.equal([
                graph,
                count,
            ]);
            expect(() => S.applySurface(new B.StandardMaterial("plain", scene), jelly())).to.throw(
                /"plain".*not StandardMaterial/,
            );
            const open = new B.OpenPBRMaterial("open", scene);
            expect(() => S.applySurface(open, S.surfaceMaps({ albedo: GREEN, roughness: 1 }))).to.throw(
                /"open".*and not: albedo, roughness/,
            );
        });

        test("an edit that cannot run is named, and the material goes on as it was", async (scene) => {
            const ball = litBall(scene);
            const material = pbrWith(scene);
            const { graph } = await apply(material, {
                albedo: S.formula((color, { position }) => mul(color, sin(mul(position, 9)))),
            });
            const before = await pictureOf(ball, material);
            new B.LightBlock("My light").diffuseOutput.connectTo(graph.getBlockByName("Surface output").emissive);
            graph.build();
            expect(takeErrors().join()).to.include('LightBlock "My light" cannot run');
            await expectAlike(await pictureOf(ball, material), before, 0, "after a bad edit");
        });
    },
    ["WebGL2"],
);
