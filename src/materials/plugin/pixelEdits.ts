/** Runs a graph in its host's fragment shader: after the host has read its own maps, and before it lights anything. */
import { FRAGMENT, type Place } from "../../babylon/hostText.js";
import { socketVariable } from "../../blocks/surface/hostValues.js";
import { PIXEL_SOCKET_NAMES, PIXEL_SOCKETS, type PixelSocket } from "../../blocks/surface/pixelSockets.js";
import { FRAME_VARIABLES } from "../../graph/query/hosts.js";
import type { Vec } from "../../shader/maths.js";
import { changesAny, changesNormal } from "./graphParts.js";
import type { HostEdit } from "./hostEdit.js";
import { PIXEL_RESULTS } from "./hostedBuild.js";
import { HOST_NORMAL, HOST_POSITION, type HostedProgram, PIXEL_FUNCTION } from "./hostedProgram.js";
import {
    type Exchange,
    type ExchangeContext,
    LIT_EXCHANGES,
    normalExchange,
    UNLIT_EXCHANGES,
    alphaExchange,
} from "./socketExchanges.js";

/** Where the graph runs, and which of the host's values exist there. */
function siteOf({ defines }: HostEdit, isOpenPbr: boolean): [Place, readonly Exchange[]] {
    if (isOpenPbr) return [FRAGMENT.afterAlpha, [normalExchange]];
    if (defines.DEPTHPREPASS) return [FRAGMENT.afterAlpha, [alphaExchange]];
    return defines.UNLIT ? [FRAGMENT.unlit, UNLIT_EXCHANGES] : [FRAGMENT.afterReflectivity, LIT_EXCHANGES];
}

export function editFragmentShader(edit: HostEdit, { fragment, parts }: HostedProgram, isOpenPbr: boolean): string {
    const { defines, isWgsl } = edit;
    const declare = (name: string, initial: Vec): [string, Vec] => [name, edit.global(socketVariable(name), initial)];
    const sockets = Object.fromEntries([
        ...PIXEL_SOCKET_NAMES.map((name) => declare(name, PIXEL_SOCKETS[name].default!)),
        ...Object.keys(PIXEL_RESULTS).map((name) => declare(name, [0, 1, 0])),
    ]) as ExchangeContext["sockets"];
    for (const name of [HOST_POSITION, HOST_NORMAL]) edit.global(name, [0, 0, 0, 0]);
    const frame = FRAME_VARIABLES.map((name) => edit.global(name, [0, 0, 0]));

    const unturnedNormal = edit.keep(edit.read("normalW", 3));
    edit.flushAfter(FRAGMENT.mappedNormal);

    const varying = (name: string): Vec => edit.read(isWgsl ? `fragmentInputs.${name}` : name, 3);
    edit.assign(HOST_POSITION, [...varying("vPositionW"), 1]);
    edit.assign(HOST_NORMAL, [...(defines.NORMAL ? varying("vNormalW") : edit.read("geometricNormalW", 3)), 0]);

    const [place, exchanges] = siteOf(edit, isOpenPbr);
    const start = (name: PixelSocket, value: Vec): void => edit.assign(socketVariable(name), value);
    const context: ExchangeContext = { isOpenPbr, edit, parts, sockets, frame, unturnedNormal, start };
    const isWanted = ({ sockets: names }: Exchange): boolean =>
        names.some((name) => parts.read.has(name) || (name === "normal" && changesNormal(parts)));
    const endings = exchanges
        .filter(isWanted)
        .map((exchange) => ({ exchange, takeResults: exchange.giveOwnValues(context) }));
    edit.printer.line(`${PIXEL_FUNCTION}();`);
    for (const { exchange, takeResults } of endings) {
        if (changesAny(parts, ...exchange.sockets) || (exchange === normalExchange && changesNormal(parts)))
            takeResults();
    }
    edit.flushAfter(place);
    return edit.finish(FRAGMENT.definitions, fragment.text);
}
