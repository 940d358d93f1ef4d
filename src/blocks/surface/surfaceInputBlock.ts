import { defineBlock } from "../../graph/define/defineBlock.js";
import { hostOf } from "../../graph/query/hosts.js";
import { hostValue } from "./hostValues.js";
import { PIXEL_SOCKET_NAMES, PIXEL_SOCKETS, prefixed, withPrefix } from "./pixelSockets.js";

const outputs = Object.fromEntries(
    PIXEL_SOCKET_NAMES.map((name) => [name, { ...PIXEL_SOCKETS[name], relays: prefixed("own", name) }]),
) as typeof PIXEL_SOCKETS;

export class SurfaceInputBlock extends defineBlock({
    name: "SurfaceInputBlock",
    summary:
        "What a surface is before the graph changes it. On a stock material it gives that material's own values, and elsewhere its inputs.",
    inputs: withPrefix("own", PIXEL_SOCKETS),
    outputs,
    runs: "fragment",
    maths(inputs, _block, stage) {
        const host = hostOf(stage.build.material);
        const valueOf = (name: keyof typeof outputs): unknown =>
            host ? hostValue(name, host, stage) : inputs[prefixed("own", name)];
        return Object.fromEntries(PIXEL_SOCKET_NAMES.map((name) => [name, valueOf(name)])) as never;
    },
}) {}
