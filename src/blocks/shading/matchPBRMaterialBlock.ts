import { Constants } from "@babylonjs/core/Engines/constants.js";
import { restoreUnsaved, type Unsaved, unsavedOf } from "../../babylon/unsaved.js";
import type { BuildState, NodeMaterial, Scene } from "../../babylon/types.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { color3 } from "../../graph/define/ports.js";
import type { SavedBlock } from "../../graph/define/saving.js";
import { flag } from "../../graph/define/settings.js";
import { matchPbrMaterial } from "../../scene/pbr/matchPbr.js";

export class MatchPBRMaterialBlock extends defineBlock({
    name: "MatchPBRMaterialBlock",
    summary:
        "Has a material with a PBR block fit into a scene as PBRMaterial does: fog, fading, clipping, mirrors, cut-out shadows, glow, the prepass and the device's limits. Put it just before the FogBlock or the output.",
    inputs: { input: color3("Any colour.") },
    outputs: { output: color3("The same colour.") },
    settings: {
        mixRadianceWithIrradiance: flag("As PBRMaterial's brdf.mixIblRadianceWithIrradiance.", true),
        fades: flag(
            "Blends wherever the mesh's visibility or the material's alpha is below 1, whatever the transparencyMode.",
            true,
        ),
        heightCorrelatedVisibility: flag("As brdf.useSmithVisibilityHeightCorrelated.", true),
        legacyEnergyConservation: flag("As brdf.useLegacySpecularEnergyConservation.", true),
        openPbrDielectrics: flag("As brdf.dielectricSpecularModel set to OpenPBR's."),
        openPbrConductors: flag("As brdf.conductorSpecularModel set to OpenPBR's."),
    },
    onBuild(build, block) {
        const brdfDefines = {
            MIX_IBL_RADIANCE_WITH_IRRADIANCE: block.mixRadianceWithIrradiance,
            BRDF_V_HEIGHT_CORRELATED: block.heightCorrelatedVisibility,
            LEGACY_SPECULAR_ENERGY_CONSERVATION: block.legacyEnergyConservation,
            DIELECTRIC_SPECULAR_MODEL: block.openPbrDielectrics
                ? Constants.MATERIAL_DIELECTRIC_SPECULAR_MODEL_OPENPBR
                : Constants.MATERIAL_DIELECTRIC_SPECULAR_MODEL_GLTF,
            CONDUCTOR_SPECULAR_MODEL: block.openPbrConductors
                ? Constants.MATERIAL_CONDUCTOR_SPECULAR_MODEL_OPENPBR
                : Constants.MATERIAL_CONDUCTOR_SPECULAR_MODEL_GLTF,
        };
        build.once(matchPbrMaterial, () => matchPbrMaterial(build, { fades: block.fades, brdfDefines }));
    },
    maths: ({ input }) => ({ output: input }),
}) {
    private material?: NodeMaterial;
    private unrestored?: Unsaved;

    override initialize(state: BuildState): void {
        super.initialize(state);
        this.material = state.sharedData.nodeMaterial;
        if (this.unrestored) restoreUnsaved(this.material, this.unrestored);
        this.unrestored = undefined;
    }

    /** It also carries what Babylon does not save of the material around it. */
    override serialize(): SavedBlock {
        return Object.assign(super.serialize(), {
            material: this.unrestored ?? (this.material && unsavedOf(this.material)),
        });
    }

    override _deserialize(saved: SavedBlock & { material?: Unsaved }, scene: Scene, rootUrl: string): void {
        super._deserialize(saved, scene, rootUrl);
        this.unrestored = saved.material;
    }
}
