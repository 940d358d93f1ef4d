/** A material that a release has saved must open, whole, in every later one. Never edit or remove a fixture. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import * as S from "../../src/index.js";
import { onBackends } from "../harness/backends.js";
import { expectClose } from "../harness/numbers.js";
import { built } from "../harness/render.js";
import { feed, pictureOf, specimen, still, varied } from "../harness/specimens.js";
import { DRIVER } from "../harness/run.js";

/**
 * Their saved numbers magnify what a driver's texture filter does, and hold for the driver that made them. See
 * `driver.test.ts`.
 */
const SHOW_FILTERING = ["SampleMapBlock", "TriplanarGradientBlock"];

/** Hands over a fixture for a new block. Run with SHOTS=test/fixtures/format-1 to keep it. */
async function offerFixture(scene, Class) {
    const block = varied(still(Class));
    feed(block, scene);
    const material = specimen(scene, block);
    const pixels = (await pictureOf(material)).map((pixel) => pixel.map((channel) => Number(channel.toPrecision(6))));
    const { blocks, outputNodes } = material.serialize();
    await fetch(`/shot/${Class.declaration.name}.json`, {
        method: "POST",
        body: `${JSON.stringify({ pixels, material: { blocks, outputNodes } })}\n`,
    });
}

onBackends("Materials saved in format 1", (test) => {
    for (const Class of S.blockClasses()) {
        const { name } = Class.declaration;
        test(`${name} opens with its links, settings and picture`, async (scene) => {
            const response = await fetch(`/base/test/fixtures/format-1/${name}.json`);
            if (!response.ok) await offerFixture(scene, Class);
            expect(response.ok, `${name} has no saved fixture`).to.equal(true);

            const { pixels, material: saved } = await response.json();
            const material = await built(
                B.NodeMaterial.Parse(structuredClone(saved), scene, "", Number(scene.getEngine().isWebGPU)),
            );
            const links = ({ blocks }) =>
                blocks
                    .map(({ customType, inputs }) =>
                        [customType, ...inputs.flatMap((input) => input.targetConnectionName ?? [])].join(),
                    )
                    .sort();
            const settings = ({ blocks }) => blocks.find((block) => block.name === "subject").settings;
            expect(links(material.serialize())).to.deep.equal(links(saved));
            expect(settings(material.serialize())).to.deep.include(settings(saved));
            const picture = await pictureOf(material);
            if (DRIVER === "mesa" && SHOW_FILTERING.includes(name)) return;
            picture.forEach((pixel, i) =>
                expectClose(pixel, pixels[i], 1e-3 * Math.max(1, ...pixels[i].map(Math.abs))),
            );
        });
    }
});
