import { defineBlock } from "../../graph/defineBlock.js";
import { color3 } from "../../graph/ports.js";
import { flag } from "../../graph/settings.js";
import { shadeFlatWithoutNormals } from "../../scene/faceNormals.js";
import { fillPrepass } from "../../scene/prepass.js";

export class MatchPBRMaterialBlock extends defineBlock({
    name: "MatchPBRMaterialBlock",
    summary:
        "Has a material's PBR block reflect the environment, shade a mesh with no normals and fill the prepass as PBRMaterial does. Put it anywhere on the way to the output.",
    inputs: { input: color3("Any colour.") },
    outputs: { output: color3("The same colour.") },
    settings: { mixRadianceWithIrradiance: flag("As PBRMaterial's brdf.mixIblRadianceWithIrradiance, which the PBR block lacks.", true) },
    onBuild(build) {
        fillPrepass(build);
        build.once(shadeFlatWithoutNormals, shadeFlatWithoutNormals);
    },
    maths({ input }, { mixRadianceWithIrradiance }, { build }) {
        build.onDefines((defines) => defines.setValue("MIX_IBL_RADIANCE_WITH_IRRADIANCE", mixRadianceWithIrradiance, true));
        return { output: input };
    },
}) {}
