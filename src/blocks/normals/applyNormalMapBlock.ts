import { defineBlock } from "../../graph/define/defineBlock.js";
import { direction } from "../../graph/define/fittingOutput.js";
import { defined, facing, FLAT_SHADED } from "../../graph/emit/meshValues.js";
import { mustDeclareFrame, declaringFrame } from "../../graph/emit/pbrFrame.js";
import { color3, float } from "../../graph/define/ports.js";
import { flag } from "../../graph/define/settings.js";
import { attributesBehind } from "../../graph/query/space.js";
import { combine, mul, normalizeOr, select } from "../../shader/maths.js";
import { FLAT_TEXEL, unpackNormal } from "./normalMaps.js";
import { FRAME_INPUTS, FRAME_SETTINGS, tangentFrame } from "./tangentFrame.js";

export class ApplyNormalMapBlock extends defineBlock({
    name: "ApplyNormalMapBlock",
    summary:
        "Turns a tangent-space normal map into a world normal, on any mesh. Wire it to a PBR block's perturbedNormal.",
    inputs: {
        normalMap: color3("The normal map, packed and green-up.", FLAT_TEXEL),
        strength: float("Scales the map's slope.", 1),
        ...FRAME_INPUTS,
    },
    outputs: { output: direction("The unit normal, in world space.") },
    settings: {
        ...FRAME_SETTINGS,
        twoSided: flag("Turns the normal round on back faces, as PBRMaterial's twoSidedLighting does."),
    },
    runs: "fragment",
    maths(inputs, block, stage) {
        const behind = block.normalMap.connectedPoint ? attributesBehind(block.normalMap.connectedPoint) : [];
        // A map read by uv alone is one texel on a mesh with no uvs, and should not tilt it. A projected one still
        // needs a frame.
        const followsUv = behind.length > 0 && behind.every((attribute) => attribute === "uv");
        const declaresFrame = mustDeclareFrame(block, stage);
        const frame = tangentFrame(inputs, block, stage, followsUv && !declaresFrame);
        const strength = mul(inputs.strength, followsUv ? defined(stage, "UV1") : 1);
        const normal = normalizeOr(
            combine(frame, mul(unpackNormal(inputs.normalMap), [strength, strength, 1])),
            frame[2],
        );
        // A flat normal, which stands in for missing ones, already faces the camera.
        const output = mul(normal, block.twoSided ? select(defined(stage, FLAT_SHADED), 1, facing(stage)) : 1);
        return { output: declaresFrame ? declaringFrame(frame, stage, output) : output };
    },
}) {}
