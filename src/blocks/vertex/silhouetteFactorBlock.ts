import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { float, vec3 } from "../../graph/define/ports.js";
import { abs, dot, normalize, sub, within } from "../../shader/maths.js";

export class SilhouetteFactorBlock extends defineBlock({
    name: "SilhouetteFactorBlock",
    summary: "0 where a surface faces the camera and 1 on its outline: 1 - |N·V|.",
    inputs: {
        worldPosition: fromMesh("restWorldPosition", vec3("The point, before it is displaced.")),
        worldNormal: fromMesh("restWorldNormal", vec3("Its normal.")),
        cameraPosition: fromMesh(
            "cameraPosition",
            vec3("The camera. Babylon's input stays at the camera in shadow passes."),
        ),
    },
    outputs: { output: float("The factor.") },
    maths: ({ worldPosition, worldNormal, cameraPosition }) => ({
        output: within(sub(1, abs(dot(normalize(worldNormal), normalize(sub(cameraPosition, worldPosition))))), 0, 1),
    }),
}) {}
