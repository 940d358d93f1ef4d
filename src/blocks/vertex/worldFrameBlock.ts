import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { direction, tangent } from "../../graph/define/fittingOutput.js";
import { hasSkinnedNormals } from "../../graph/emit/meshValues.js";
import { matrix, vec3, vec4 } from "../../graph/define/ports.js";
import { flag } from "../../graph/define/settings.js";
import { combine, dot, mul, normalize, select, signOf, xyz } from "../../shader/maths.js";
import { axesOf, cofactors, transformNormal, volume } from "../../shader/matrix.js";

export class WorldFrameBlock extends defineBlock({
    name: "WorldFrameBlock",
    summary: "Takes a normal and a tangent to world space, right under any scale, mirror or instance.",
    inputs: {
        normal: fromMesh("normal", vec3("The normal.")),
        tangent: fromMesh("tangent", vec4("The tangent, with its handedness in w.")),
        world: fromMesh("world", matrix("The mesh's matrix, with its bones and instances.")),
    },
    outputs: {
        outNormal: direction("The unit normal."),
        outTangent: tangent("The unit tangent, or zero if there is none. A mirror flips its w."),
    },
    settings: { inverse: flag("Goes from world space to the mesh's instead.") },
    runs: "vertex",
    maths({ normal, tangent, world }, { inverse }, stage) {
        const axes = axesOf(world);
        const mirror = signOf(volume(axes));
        const w = mul(tangent[3], mirror);
        if (inverse) {
            const backTangent = cofactors(axes).map((row) => mul(dot(row, xyz(tangent)), mirror));
            return {
                outNormal: normalize(axes.map((axis) => dot(axis, normal))),
                outTangent: [...normalize(backTangent), w],
            };
        }

        return {
            outNormal: normalize(
                select(hasSkinnedNormals(stage), combine(axes, normal), transformNormal(axes, normal)),
            ),
            outTangent: [...normalize(combine(axes, tangent)), w],
        };
    },
}) {}
