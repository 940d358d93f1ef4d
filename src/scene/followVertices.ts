import type { AbstractMesh, Defines } from "../graph/babylon.js";
import type { Build } from "../graph/build.js";
import { meshAttribute } from "../graph/meshValues.js";
import { Stage } from "../graph/stage.js";
import { Follower } from "./follower.js";
import { bindPassMatrices, PassCode } from "./passCode.js";
import { materialOf, partsOf } from "./partMaterials.js";
import { OTHER_PASS, type Pass } from "./passes.js";
import { fillPrepass } from "./prepass.js";
import { ShadowWrapper } from "./shadowWrapper.js";

/** A shadow map cannot be read while it is drawn, and no other pass needs light. */
function switchLightsOff(defines: Defines): void {
    for (const name of Object.keys(defines)) if (/^(LIGHT\d+|SHADOWS|SHADOW\d+)$/.test(name)) defines[name] = false;
}

function addPasses(build: Build, follower: Follower): void {
    const { material, scene } = build;
    const passFor = (mesh?: AbstractMesh): Pass | undefined => {
        const pass = follower.currentPass();
        if (!pass || !mesh) return pass;
        if (pass.name === "SHADOW") return material.shadowDepthWrapper instanceof ShadowWrapper ? pass : undefined;
        // A material that the user has set for a pass draws its own output there.
        const isWorn = materialOf(mesh) === material || partsOf(mesh.material)?.includes(material);
        return isWorn && !pass.leavesAlone?.(mesh) ? pass : undefined;
    };
    const stage = Stage.of(build.vertex);
    // Declares the attribute, for normal bias. The text is not needed.
    stage.printer().scalars(meshAttribute(stage, "normal"));

    build.onDefines((defines, _material, mesh) => {
        const pass = passFor(mesh);
        defines.setValue(OTHER_PASS, pass?.name ?? false, true);
        pass?.defines?.forEach(([name, value]) => defines.setValue(name, value, true));
    });
    build.onCode((defines) => {
        const pass = defines[OTHER_PASS] ? follower.currentPass() : undefined;
        if (!pass) return;
        const code = new PassCode(build);
        switchLightsOff(defines);
        pass.write(code, defines);
        code.apply();
    });
    build.onBindMesh((effect, _material, mesh) => {
        const pass = mesh && passFor(mesh);
        if (!pass) return;
        bindPassMatrices(effect, scene, mesh);
        pass.bind?.(effect);
    });
}

/** Makes the scene follow a material whose graph moves vertices: its shadows, other passes and bounds. */
export function followVertices(build: Build): void {
    const { material, scene } = build;
    if (Number(material.mode) !== 0) return;
    build.once(followVertices, () => {
        const follower = Follower.of(scene);
        follower.add(build);
        addPasses(build, follower);
        fillPrepass(build);
        if (material.shadowDepthWrapper) return;
        const wrapper = (material.shadowDepthWrapper = new ShadowWrapper(material, follower.passes));
        build.onEnd(() => {
            if (material.shadowDepthWrapper === wrapper) material.shadowDepthWrapper = null;
        });
    });
}
