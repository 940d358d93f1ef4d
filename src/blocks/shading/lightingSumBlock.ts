import { defineBlock } from "../../graph/define/defineBlock.js";
import { color3, float } from "../../graph/define/ports.js";
import { toGamma } from "../../shader/color.js";
import { add, mix, mul } from "../../shader/maths.js";

const term = (name: string): ReturnType<typeof color3> => color3(`The PBR block's ${name}.`, [0, 0, 0]);

export class LightingSumBlock extends defineBlock({
    name: "LightingSumBlock",
    summary: "Adds up a PBR block's terms with emission and a specular factor, for which that block has no ports.",
    inputs: {
        diffuseDir: term("diffuseDir"),
        diffuseInd: term("diffuseInd"),
        specularDir: term("specularDir"),
        specularInd: term("specularInd"),
        clearcoatDir: term("clearcoatDir"),
        clearcoatInd: term("clearcoatInd"),
        emissive: color3("Light given off, linear.", [0, 0, 0]),
        specular: float("Scales a non-metal's reflections.", 1),
        metallic: float("Metals keep their reflections.", 0),
    },
    outputs: { output: color3("The colour in gamma space, for an ImageProcessingBlock.") },
    maths({ specularDir, specularInd, specular, metallic, ...others }, _block, { build }) {
        const reflected = mul(add(specularDir, specularInd), mix(specular, 1, metallic));
        const linear = Object.values(others).reduce((a, b) => add(a, b), reflected);
        // The ending of a ready-made graph takes the linear sum, which has no port.
        return { output: toGamma(linear, build.scene.getEngine().useExactSrgbConversions), linear };
    },
}) {}
