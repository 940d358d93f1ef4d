import * as B from "@babylonjs/core";
import { expect } from "chai";
import { finalPosition } from "../../src/graph/query/space.js";
import * as S from "../../src/index.js";
import { onBackends } from "../harness/backends.js";
import { attribute, block, direction, emptyMaterial, floatTexture, system } from "../harness/graphs.js";
import { percentile, worst } from "../harness/numbers.js";
import { sun } from "../harness/pbr.js";
import { built, render } from "../harness/render.js";
import { errorsAgainstGeometry, perVertex, vertexData } from "../harness/vertices.js";

const smoothTexel = (x, y) => Array(4).fill(0.5 + 0.3 * Math.sin((x * Math.PI) / 128) * Math.cos((y * Math.PI) / 128));

/** A saved graph with its clock stopped, and smooth stand-ins for its textures. */
async function open(scene, name) {
    const saved = await (await fetch(`/assets/graphs/${name}.json`)).json();
    for (const savedBlock of saved.blocks) Object.assign(savedBlock, { texture: undefined, animationType: 0 });
    const material = emptyMaterial(scene);
    material.parseSerializedObject(saved);
    material.ignoreAlpha = true;
    const smooth = Object.assign(floatTexture(scene, 256, 256, smoothTexel, B.Texture.BILINEAR_SAMPLINGMODE), {
        wrapU: B.Texture.WRAP_ADDRESSMODE,
        wrapV: B.Texture.WRAP_ADDRESSMODE,
    });
    for (const holder of material.attachedBlocks.filter(
        (one) => one instanceof B.TextureBlock || one instanceof B.ImageSourceBlock,
    ))
        holder.texture = smooth;
    return material;
}

function paintedSphere(scene, segments, diameter = 2) {
    const sphere = B.MeshBuilder.CreateSphere("sphere", { segments, diameter }, scene);
    return sphere.setVerticesData(
        "color",
        vertexData(sphere, "normal").flatMap(([x, y, z]) => [0.5 + 0.4 * x, 0.5 + 0.4 * y, 0.5 + 0.4 * z, 1]),
    );
}

onBackends("Real saved graphs", (test, backend) => {
    // Each at a size and a moment at which the mesh resolves its displacement.
    for (const [name, diameter, inputs] of [
        ["explosionLayeredShader", 0.3, { Time: 0.003 }],
        ["thrusterFlame", 1, { Time: 0.3, power: 2 }],
    ]) {
        test(`rebuildNormals lights ${name} by its displaced geometry`, async (scene) => {
            sun(scene);
            const sphere = paintedSphere(scene, 250, diameter);
            const material = (sphere.material = await open(scene, name));
            for (const input of material.getInputBlocks().filter((one) => one.name in inputs))
                input.value = inputs[input.name];
            const worldPosition = finalPosition(material);
            const light = block("Light", {
                worldPosition,
                worldNormal: direction(attribute("normal"), system("World")),
            });
            material._fragmentOutputNodes.slice().forEach((output) => material.removeOutputNode(output));
            material.addOutputNode(block("FragmentOutput", { rgb: light.diffuseOutput })).build();
            S.rebuildNormals(material);
            await (await render(scene, 256)).keep(`${name} ${backend}`);

            const [normals, moved] = [
                await perVertex(sphere, light.worldNormal.connectedPoint),
                await perVertex(sphere, worldPosition),
            ];
            expect(
                percentile(errorsAgainstGeometry(sphere, moved, vertexData(sphere, "normal")), 0.99),
                "the graph displaces",
            ).to.be.above(2);
            expect(percentile(errorsAgainstGeometry(sphere, moved, normals), 0.99)).to.be.below(0.5);
        });
    }

    for (const name of ["asteroidsTriplanarShader", "AT7YY5-6-bones-morph-normalmap"]) {
        test(`rebuildNormals leaves the picture of ${name}, which displaces nothing`, async (scene) => {
            sun(scene);
            const material = (paintedSphere(scene, 32).material = await open(scene, name));
            // Until one of our blocks is in them, their stock WGSL does not compile on a mesh with no tangents.
            material.shaderLanguage = B.ShaderLanguage.GLSL;
            material.build();
            const before = await render(scene, 96);
            S.rebuildNormals(await built(material));
            expect(worst((await render(scene, 96)).differences(before))).to.be.below(1);
        });
    }
});
