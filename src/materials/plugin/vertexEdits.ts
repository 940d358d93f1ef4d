/** Runs a graph in its host's vertex shader, once the host has morphed and posed the vertex. */
import { VERTEX } from "../../babylon/hostText.js";
import { socketVariable } from "../../blocks/surface/hostValues.js";
import { div, dot, normalize, sub, type Vec } from "../../shader/maths.js";
import { axesOf, cofactors, volume } from "../../shader/matrix.js";
import type { HostEdit } from "./hostEdit.js";
import { VERTEX_RESULTS } from "./hostedBuild.js";
import { type HostedProgram, VERTEX_FUNCTION } from "./hostedProgram.js";

/** The host keeps these, morphed, in variables such as `positionUpdated`. */
const MORPHED = ["position", "normal", "tangent", "uv", "uv2", "color"];

/** The host's later code starts from local values, so the graph's results are taken back to the mesh's space. */
function takeMovedVertex(edit: HostEdit, isPerPixel: boolean): void {
    const { defines } = edit;
    const [position, normal, tangent] = Object.keys(VERTEX_RESULTS).map((name) =>
        edit.global(socketVariable(name), [0, 0, 0]),
    );
    const pose = edit.read("finalWorld", 16);
    const axes = axesOf(pose);
    const toLocal = (direction: Vec): Vec => cofactors(axes).map((row) => div(dot(row, direction), volume(axes)));
    edit.write("worldPos", [...position, 1]);
    edit.write("positionUpdated", toLocal(sub(position, pose.slice(12, 15))));
    if (isPerPixel || !defines.NORMAL) return;
    edit.write("normalUpdated", normalize(axes.map((axis) => dot(axis, normal))));
    if (defines.TANGENT) edit.write("tangentUpdated", [...toLocal(tangent), edit.read("tangentUpdated", 4)[3]]);
}

/** `hostAttributes` are those that the host declares for itself. */
export function editVertexShader(
    edit: HostEdit,
    { vertex, parts }: HostedProgram,
    hostAttributes: readonly string[],
): string {
    const { defines, isWgsl, printer } = edit;
    const varying = (name: string): string => (isWgsl ? `vertexOutputs.${name}` : name);
    const isMorphed = (name: string): boolean => MORPHED.includes(name) && hostAttributes.includes(name);
    const values = vertex.attributes.map(({ name }) =>
        isMorphed(name) ? edit.variable(`${name}Updated`) : isWgsl ? `vertexInputs.${name}` : name,
    );

    printer.line(`${VERTEX_FUNCTION}(${[edit.variable("finalWorld"), ...values].join(", ")});`);
    if (parts.rebuilder) {
        takeMovedVertex(edit, parts.isPerPixel);
        const velocity = edit.replace(
            VERTEX.rigidVelocity,
            `${isWgsl ? "var" : "mat4"} surfaceUnskinned = finalWorld;`,
        );
        printer.line(velocity.replace(/\bfinalWorld\b/g, "surfaceUnskinned"));
    }
    edit.flushAfter(VERTEX.worldPosition);

    if (parts.rebuilder && !parts.isPerPixel) {
        printer.line(`${varying("vNormalW")} = ${socketVariable("movedNormal")};`);
        edit.flushAfter(VERTEX.afterWorldNormal);
    }
    if (parts.end.colorsArePaint && (defines.VERTEXCOLOR || (defines.INSTANCESCOLOR && defines.INSTANCES))) {
        edit.write(varying("vColor"), [1, 1, 1, 1]);
        edit.flushAfter(VERTEX.end);
    }
    const declarations = vertex.attributes
        .filter(({ name }) => !hostAttributes.includes(name))
        .map(({ text }) => `${text}\n`);
    return edit.finish(VERTEX.definitions, declarations.join("") + vertex.text);
}
