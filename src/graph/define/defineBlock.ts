import { editableInPropertyPage } from "@babylonjs/core/Decorators/nodeDecorator.js";
import type { Declaration, Members } from "./declaration.js";
import { DeclaredBlock } from "./declaredBlock.js";
import type { Ports } from "./ports.js";
import { change } from "./saving.js";
import type { Setting, Settings } from "./settings.js";

export interface BlockClass<I extends Ports = Ports, O extends Ports = Ports, S extends Settings = Settings> {
    new (name?: string): DeclaredBlock & Members<I, O, S>;
    readonly declaration: Declaration;
}

function accessor(
    prototype: DeclaredBlock,
    key: string,
    get: (block: DeclaredBlock) => unknown,
    set?: (block: DeclaredBlock, value: never) => void,
): void {
    Object.defineProperty(prototype, key, {
        configurable: true,
        get(this: DeclaredBlock): unknown {
            return get(this);
        },
        set:
            set &&
            function (this: DeclaredBlock, value: never): void {
                set(this, value);
            },
    });
}

/** "flipGreen" as "Flip green". */
export const labelOf = (key: string): string =>
    key
        .replace(/[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`)
        .replace(/([a-z])([A-Z])/, "$1 $2")
        .replace(/^./, (initial) => initial.toUpperCase());

/** Does what Babylon's decorator does for a field. The editor's lists hold numbers, so a list edits an index. */
function showInEditor(prototype: DeclaredBlock, metadata: object, key: string, { control }: Setting): void {
    if (!control) return;
    const { type, options, values } = control;
    const name = values ? `${key}Index` : key;
    if (values)
        accessor(
            prototype,
            name,
            (block) => values.indexOf(block.settingValues[key]),
            (block, index: number) => change(block, key, values[index]),
        );
    editableInPropertyPage(labelOf(key), type, "PROPERTIES", {
        ...options,
        notifiers: { rebuild: true, update: true },
    })(undefined, {
        name,
        metadata,
    } as never);
}

/** Makes the base of a block's class: `class BurnBlock extends defineBlock({ … }) {}`. */
export function defineBlock<I extends Ports, O extends Ports, S extends Settings = Settings>(
    declared: Declaration<I, O, S>,
): BlockClass<I, O, S> {
    const declaration = declared as unknown as Declaration;

    class Defined extends DeclaredBlock {
        static readonly declaration: Declaration = declaration;

        constructor(name: string = declaration.name.replace(/Block$/, "")) {
            super(name, declaration);
        }

        override getClassName(): string {
            return declaration.name;
        }
    }

    const { prototype } = Defined;
    const metadata = {};
    Object.keys(declaration.inputs).forEach((key, i) => accessor(prototype, key, (block) => block._inputs[i]));
    Object.keys(declaration.outputs).forEach((key, i) => accessor(prototype, key, (block) => block._outputs[i]));
    for (const [key, setting] of Object.entries(declaration.settings ?? {})) {
        accessor(
            prototype,
            key,
            (block) => block.settingValues[key],
            (block, value) => change(block, key, value),
        );
        showInEditor(prototype, metadata, key, setting);
    }
    // Babylon defines Symbol.metadata where the runtime has none.
    Object.defineProperty(Defined, (Symbol as unknown as { metadata: symbol }).metadata, { value: metadata });
    return Defined as unknown as BlockClass<I, O, S>;
}
