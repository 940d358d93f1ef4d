import { ModelPositionBlock } from "../blocks/packing/modelPositionBlock.js";
import { wire } from "../graph/wiring.js";
import { checkOptions, type Schema } from "../options/checkOptions.js";
import { NUMBER, POSITIVE } from "../options/kinds.js";
import { add, mul, sin, type Vec3 } from "../shader/maths.js";
import { formula } from "./formula.js";
import type { Socket, Sockets } from "./sockets.js";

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
    const rippled = (model: ModelPositionBlock): Socket<Vec3> =>
        formula((position, { read, time, uniform }) => {
            const [[x, y, z], [unit]] = [read(model.modelled), read(model.unit)];
            const place = mul([y, z, x], uniform("wobble wavenumber", (2 * Math.PI) / wavelength));
            const phase = add(place, mul(time, uniform("wobble speed", speed)));
            return add(position, mul(sin(phase), mul(uniform("wobble amplitude", amplitude), unit)));
        }, "wobble");
    return {
        position: (position, graph) =>
            rippled(
                position === graph.position
                    ? graph.model
                    : wire(new ModelPositionBlock("Model position"), { position }),
            )(position, graph),
    };
}
