import * as B from "@babylonjs/core";
import { toNodeMaterial } from "../../src/index.js";
import { settle } from "../../test/harness/render.js";
import { babylon, BabylonDrawing, sun } from "../drawing/babylon.js";
import { withRebuiltNormal, withThreeCopies } from "../effects/moved.js";
import { mappedPbr } from "../effects/pbr.js";
import { stockWaves } from "../effects/waves.js";
import { frameCase, pixels, vertices } from "../frameCase.js";
import { againstStock } from "../measure.js";

const section = "Whole materials";

const converted = frameCase(
    { section, name: "`toNodeMaterial`", comparisons: [{ ...againstStock(), title: "`PBRMaterial`" }] },
    pixels(),
    () => ({
        ours: babylon((scene) => (sun(scene), toNodeMaterial(mappedPbr(scene)))),
        stock: babylon((scene) => (sun(scene), mappedPbr(scene))),
    }),
);

/** Draws the shadow map alone. */
class ShadowDrawing extends BabylonDrawing {
    private readonly generator = new B.ShadowGenerator(
        64,
        Object.assign(sun(this.scene), {
            position: new B.Vector3(-0.8, 2, -0.6),
            shadowFrustumSize: 2,
            shadowMinZ: 1,
            shadowMaxZ: 4,
        }),
    );

    protected override get target() {
        return this.generator.getShadowMap();
    }

    override async load(geometry: B.VertexData, side: number) {
        this.generator.addShadowCaster(this.mesh);
        await super.load(geometry, side);
        await settle(this.scene, () => this.generator.isReady(this.mesh.subMeshes[0], false, false));
    }

    override draw() {
        const engine = this.scene.getEngine();
        engine.beginFrame();
        this.scene.incrementRenderId();
        this.target.render();
        engine.endFrame();
    }

    override async picture() {
        const depths = await super.picture();
        return depths instanceof Uint8Array
            ? depths
            : Array.from(depths, (depth) => 255 * (depths instanceof Uint16Array ? B.FromHalfFloat(depth) : depth));
    }
}

function wrapped(scene: B.Scene) {
    const material = withThreeCopies(stockWaves(8))(scene);
    const worldPosition = material.attachedBlocks.find((block) => block instanceof B.VertexOutputBlock).vector
        .sourceBlock.vector.associatedVariableName;
    return Object.assign(material, {
        shadowDepthWrapper: new B.ShadowDepthWrapper(material, scene, {
            remappedVariables: ["worldPos", worldPosition],
        }),
    });
}

const shadows = frameCase(
    {
        section,
        name: "Shadow pass of 8 waves",
        comparisons: [{ ...againstStock(), title: "three copies in a `ShadowDepthWrapper`" }],
    },
    vertices,
    () => ({
        ours: (engine) => new ShadowDrawing(engine, withRebuiltNormal(stockWaves(8))),
        stock: (engine) => new ShadowDrawing(engine, wrapped),
    }),
);

export const wholeMaterials = [converted, shadows];
