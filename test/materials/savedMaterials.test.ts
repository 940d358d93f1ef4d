/**
 * A whole material that a release has saved must open, and look as it did, in every later one. Never edit or remove a
 * fixture.
 */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import { onBackends } from "../harness/backends.js";
import { percentile } from "../harness/numbers.js";
import { lightPortrait, portrait, READY_MADE } from "../harness/readyMade.js";
import { built, loadPicture } from "../harness/render.js";
import { DRIVER } from "../harness/run.js";

const FOLDER = "/base/test/fixtures/format-1/materials";

/** Their saved pictures need anisotropic filtering, which is off on Mesa. */
const SHOW_ANISOTROPIC_FILTERING = ["detailNormal", "triplanarLayers"];

/** Hands over a fixture for a new material. Run with SHOTS=test/fixtures/format-1/materials to keep it. */
async function offerFixture(scene, name) {
    const material = await built(READY_MADE[name](scene));
    await (await portrait(material)).keep(name);
    await fetch(`/shot/${name}.json`, { method: "POST", body: `${JSON.stringify(material.serialize())}\n` });
}

const linksOf = ({ blocks, plugins }) =>
    (blocks ?? plugins.SurfacePlugin.graph.blocks)
        .map(({ customType, inputs }) =>
            [customType, ...inputs.flatMap((input) => input.targetConnectionName ?? [])].join(),
        )
        .sort();

onBackends("Whole materials saved in format 1", (test) => {
    for (const name of Object.keys(READY_MADE)) {
        test(`${name} opens with its links and its picture`, async (scene) => {
            lightPortrait(scene);
            const response = await fetch(`${FOLDER}/${name}.json`);
            if (!response.ok) await offerFixture(scene, name);
            expect(response.ok, `${name} has no saved fixture`).to.equal(true);

            const saved = await response.json();
            const material = await built(
                B[saved.blocks ? "NodeMaterial" : "PBRMaterial"].Parse(
                    structuredClone(saved),
                    scene,
                    "",
                    Number(scene.getEngine().isWebGPU),
                ),
            );
            expect(linksOf(material.serialize())).to.deep.equal(linksOf(saved));
            const differences = (await portrait(material)).differences(await loadPicture(`${FOLDER}/${name}.png`));
            if (DRIVER === "mesa" && SHOW_ANISOTROPIC_FILTERING.includes(name)) return;
            expect(percentile(differences, 0.98)).to.be.below(3);
        });
    }
});
