import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { vec3, vec4 } from "../../graph/define/ports.js";
import { worldOrigin } from "../../graph/emit/worldOrigin.js";
import { add, sub } from "../../shader/maths.js";

export class WorldOriginBlock extends defineBlock({
    name: "WorldOriginBlock",
    summary:
        "Converts between true world positions and Babylon's, which a floating origin measures from the camera. In other scenes it changes nothing.",
    inputs: { position: fromMesh("worldPosition", vec3("A point in world space.")) },
    outputs: {
        absolute: vec4("Where that point of Babylon's truly lies. Make patterns from this."),
        relative: vec4("The reverse: that true point as Babylon's lights and camera take it."),
    },
    carriesPosition: true,
    maths({ position }, _block, stage) {
        const { round, rest } = worldOrigin(stage);
        const origin = add(round, rest);
        return { absolute: [...add(position, origin), 1], relative: [...sub(position, origin), 1] };
    },
}) {}
