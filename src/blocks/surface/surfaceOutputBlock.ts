import type { BuildState } from "../../babylon/types.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { vec3, vec4 } from "../../graph/define/ports.js";
import { flag } from "../../graph/define/settings.js";
import { PIXEL_SOCKETS, relaysOf, withPrefix } from "./pixelSockets.js";
import { completeSoon, connectLighting, lacksLighting } from "./plumbing.js";

const inputs = {
    ...PIXEL_SOCKETS,
    worldNormal: vec3("The shading normal, in world space. Wired, it takes the place of `normal`.", [0, 1, 0]),
};

export class SurfaceOutputBlock extends defineBlock({
    name: "SurfaceOutputBlock",
    summary:
        "Where a surface graph ends for each pixel. What feeds it is yours, and goes on a stock material too. What it feeds is plumbing, which connects itself.",
    inputs,
    outputs: { ...relaysOf(inputs), outWorldNormal: { ...vec4("For the plumbing."), relays: "worldNormal" } },
    settings: {
        colorsArePaint: flag("Says that vertex colours are paint, so that a stock material does not tint by them."),
    },
    runs: "fragment",
    maths: (values) => ({ ...withPrefix("out", values), outWorldNormal: [...values.worldNormal, 0] }),
}) {
    override initialize(state: BuildState): void {
        super.initialize(state);
        const { nodeMaterial: material } = state.sharedData;
        if (lacksLighting(this, material)) completeSoon(material, () => connectLighting(this, material));
    }
}
