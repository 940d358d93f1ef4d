import { AddBlock } from "@babylonjs/core/Materials/Node/Blocks/addBlock.pure.js";
import { AnimatedInputBlockTypes } from "@babylonjs/core/Materials/Node/Blocks/Input/animatedInputBlockTypes.js";
import { ScaleBlock } from "@babylonjs/core/Materials/Node/Blocks/scaleBlock.pure.js";
import { TrigonometryBlock, TrigonometryBlockOperations } from "@babylonjs/core/Materials/Node/Blocks/trigonometryBlock.pure.js";
import { VectorMergerBlock } from "@babylonjs/core/Materials/Node/Blocks/vectorMergerBlock.pure.js";
import { ModelPositionBlock } from "../blocks/packing/modelPositionBlock.js";
import type { InputBlock } from "../babylon/types.js";
import { uniform, wire } from "../graph/wiring.js";
import { checkOptions, type Schema } from "../options/checkOptions.js";
import { NUMBER, POSITIVE } from "../options/kinds.js";
import type { Sockets } from "./sockets.js";
import { product } from "./values.js";

export interface WobbleOptions {
    /** In the units that the mesh was modelled in. By default 0.05. */
    amplitude?: number;
    /** In the same units. By default 1. */
    wavelength?: number;
    /** Radians a second. By default 2. */
    speed?: number;
}

const WOBBLE: Schema<WobbleOptions> = { amplitude: NUMBER, wavelength: POSITIVE, speed: NUMBER };

/** A socket that ripples a mesh like jelly. It reads the position alone, so no seam can open. */
export function wobble(options: WobbleOptions = {}): Sockets {
    const { amplitude = 0.05, wavelength = 1, speed = 2 } = checkOptions("wobble", options, WOBBLE);
    return {
        position(position, graph) {
            const model = position === graph.position ? graph.model : wire(new ModelPositionBlock("Model position"), { position });
            const time = uniform("wobble time", 0);
            (time.ownerBlock as InputBlock).animationType = AnimatedInputBlockTypes.RealTime;
            const turned = wire(Object.assign(new VectorMergerBlock("yzx"), { xSwizzle: "y", ySwizzle: "z", zSwizzle: "x" } as const), {
                xyzIn: model.modelled,
            }).xyzOut;
            const place = wire(new ScaleBlock("Wobble place"), { input: turned, factor: uniform("wobble wavenumber", (2 * Math.PI) / wavelength) }).output;
            const moment = wire(new ScaleBlock("Wobble moment"), { input: time, factor: uniform("wobble speed", speed) }).output;
            const sine = wire(Object.assign(new TrigonometryBlock("Wobble"), { operation: TrigonometryBlockOperations.Sin }), {
                input: wire(new AddBlock("Wobble phase"), { left: place, right: moment }).output,
            });
            const offset = wire(new ScaleBlock("Wobble offset"), {
                input: sine.output,
                factor: product("Stored amplitude", uniform("wobble amplitude", amplitude), model.unit),
            }).output;
            return wire(new AddBlock("Add wobble"), { left: position, right: offset }).output;
        },
    };
}
