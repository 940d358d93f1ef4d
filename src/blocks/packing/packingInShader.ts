import type { AbstractMesh } from "../../babylon/types.js";
import type { Stage } from "../../graph/emit/stage.js";
import type { Vec } from "../../shader/maths.js";
import { Node, type Range } from "../../shader/node.js";
import type { Printer } from "../../shader/printer.js";
import type { Packing } from "./packing.js";

/**
 * The scale and offset of whichever mesh is drawn. They are defines and not uniforms, so that a mesh that is not packed
 * pays nothing for them.
 */
export function packingInShader(
    stage: Stage,
    name: string,
    width: number,
    packingOf: (mesh: AbstractMesh) => Packing | undefined,
): { scale: Vec; offset: Vec } {
    const flag = `SURFACE_PACKED_${name}`;
    return stage.build.once(flag, (build) => {
        const unpacked = Array.from({ length: 2 * width }, (_, i) => Number(i < width));
        const names = unpacked.map((_, i) => `${flag}_${i}`);
        // Bounds must hold for every mesh that has been drawn.
        const ranges = unpacked.map((value): Range => [value, value]);
        const defined = new WeakMap<object, Packing | undefined>();

        build.onDefines((defines, _material, mesh) => {
            const packing = mesh && packingOf(mesh);
            if (packing === defined.get(defines) && !packing === !defines[flag]) return;
            defined.set(defines, packing);
            defines.setValue(flag, !!packing, true);
            (packing ? [...packing.scale, ...packing.offset] : unpacked).forEach((value, i) => {
                defines.setValue(names[i], value.toExponential(8), true);
                ranges[i] = [Math.min(ranges[i][0], value), Math.max(ranges[i][1], value)];
            });
        });

        const values = names.map((define, i) => {
            const print = (printer: Printer): string => {
                const variable = printer.freshName();
                printer.line(`#ifdef ${flag}`);
                printer.declare(1, define, variable);
                printer.line("#else");
                printer.declare(1, unpacked[i].toFixed(1), variable);
                printer.line("#endif");
                return variable;
            };
            return new Node({ print, range: () => ranges[i] });
        });
        return { scale: values.slice(0, width), offset: values.slice(width) };
    });
}
