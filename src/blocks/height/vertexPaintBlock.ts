import { defineBlock } from "../../graph/define/defineBlock.js";
import { vertexValueOf, unwiredAttribute } from "../../graph/derive/graphInputs.js";
import { blocksOf, isA } from "../../graph/query/links.js";
import { defined, meshAttribute, meshFlag } from "../../graph/emit/meshValues.js";
import { color4 } from "../../graph/define/ports.js";
import { flag } from "../../graph/define/settings.js";
import { toGamma } from "../../shader/color.js";
import { max, mul, select, type Vec, xyz } from "../../shader/maths.js";

const UNPAINTED: Vec = [0, 0, 0, 1];

export class VertexPaintBlock extends defineBlock({
    name: "VertexPaintBlock",
    summary:
        "A mesh's vertex colours or its instance's colour, multiplied if it has both, and safe on a mesh with neither.",
    inputs: {},
    outputs: {
        paint: color4("The colours as paint: (0, 0, 0, 1) where there are none."),
        tint: color4("The colours as PBRMaterial multiplies by them: white where there are none."),
    },
    settings: {
        srgb: flag("Gives paint as the artist saw it in Blender, which stores 0.5 as 0.214. Alpha is left as it is."),
    },
    runs: "vertex",
    maths(_inputs, { srgb }, stage) {
        const hasColors = defined(stage, "VERTEXCOLOR_NME");
        const hasInstanceColors = meshFlag(
            stage,
            "INSTANCE_COLOR",
            (mesh, useInstances) => useInstances && mesh.isVerticesDataPresent("instanceColor"),
        );
        const morphed = blocksOf(stage.build.material).find(
            (block) => isA(block, "MorphTargetsBlock") && block.buildId === stage.state.sharedData.buildId,
        );
        const own = select(
            hasColors,
            morphed ? vertexValueOf(morphed.getOutputByName("colorOutput")!, stage) : unwiredAttribute("color", stage),
            1,
        );
        const ofInstance = select(hasInstanceColors, meshAttribute(stage, "instanceColor"), 1);
        const product = mul(own, ofInstance);
        const paint = select(max(hasColors, hasInstanceColors), product, UNPAINTED);
        const hasVertexAlpha = meshFlag(stage, "VERTEX_ALPHA", (mesh) => mesh.hasVertexAlpha);
        const alpha = mul(select(hasVertexAlpha, own[3], 1), ofInstance[3]);
        return { paint: srgb ? [...toGamma(xyz(paint), true), paint[3]] : paint, tint: [...xyz(product), alpha] };
    },
}) {}
