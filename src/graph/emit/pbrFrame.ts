import type { Vec } from "../../shader/maths.js";
import { Node } from "../../shader/node.js";
import type { Printer } from "../../shader/printer.js";
import { declareBumpFunctions } from "../../babylon/bumpFunctions.js";
import type { Block } from "../../babylon/types.js";
import { FRAME_VARIABLES, HOSTED, hostOf } from "../query/hosts.js";
import { blocksOf, feedOf, isA, origin, upstream } from "../query/links.js";
import type { Stage } from "./stage.js";

/** The last block of a class on the way to `perturbedNormal`. */
function providerOf(pbr: Block, className: string): Block | undefined {
    const feed = feedOf(pbr, "perturbedNormal");
    return (
        feed &&
        upstream(origin(feed).ownerBlock)
            .filter((block) => isA(block, className))
            .at(-1)
    );
}

/**
 * With `perturbedNormal` wired, Babylon's anisotropy and clear coat expect the variables and functions that its own
 * PerturbNormalBlock declares.
 */
export function mustDeclareFrame(block: Block, { build }: Stage): boolean {
    const blocks = blocksOf(build.material);
    const pbr = blocks.find(
        (candidate) =>
            isA(candidate, "PBRMetallicRoughnessBlock") &&
            (feedOf(candidate, "anisotropy") ?? feedOf(candidate, "clearcoat")),
    );
    return (
        !!pbr &&
        providerOf(pbr, block.getClassName()) === block &&
        !blocks.some((other) => isA(other, "PerturbNormalBlock"))
    );
}

/**
 * Gives `result` back, made to declare those when it is printed. A stock host has its own, and takes only the frame.
 */
export function declaringFrame(frame: readonly Vec[], { state, build }: Stage, result: Vec): Vec {
    const print = (printer: Printer, [first, ...axes]: string[]): string => {
        if (hostOf(build.material)) {
            printer.line(`#ifdef ${HOSTED}`);
            FRAME_VARIABLES.forEach((name, i) =>
                printer.line(`${name} = ${printer.construct(axes.slice(3 * i, 3 * i + 3))};`),
            );
            printer.line("#endif");
            return first;
        }
        const [type, declared] = printer.language === "wgsl" ? ["mat3x3f", "var"] : ["mat3", "mat3"];
        printer.line(`${declared} TBN = ${type}(${axes.join(", ")});`);
        printer.line(`${declared} vTBN = TBN;`);
        declareBumpFunctions(state);
        return first;
    };
    return [new Node({ print }, [result[0], ...frame.flat()]), ...result.slice(1)];
}
