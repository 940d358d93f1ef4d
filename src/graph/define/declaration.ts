import type { Block, Port } from "../../babylon/types.js";
import type { Build } from "../emit/build.js";
import type { Ports, ResultsOf, ValuesOf } from "./ports.js";
import type { Settings, SettingValues } from "./settings.js";
import type { Stage } from "../emit/stage.js";

/** All that there is to say about a block. Its class, saving, editor controls and reference entry follow from this. */
export interface Declaration<I extends Ports = Ports, O extends Ports = Ports, S extends Settings = Settings> {
    readonly name: string;
    readonly summary: string;
    readonly inputs: I;
    readonly outputs: O;
    readonly settings?: S;
    /** Where the block must run. By default it runs where its readers do. */
    readonly runs?: "vertex" | "fragment";
    /**
     * Whether a position that goes in comes out as the same point, moved or not. It tells the position from an offset
     * that is made of it.
     */
    readonly carriesPosition?: boolean;
    /** Runs once in each build of a material that holds the block. */
    onBuild?(build: Build, block: Members<I, O, S> & Block): void;
    maths(inputs: ValuesOf<I>, block: Members<I, O, S> & Block, stage: Stage): ResultsOf<O>;
}

/** One property for each port and each setting. */
export type Members<I extends Ports, O extends Ports, S extends Settings> = (string extends keyof I
    ? unknown
    : { readonly [K in keyof I | keyof O]: Port }) &
    (string extends keyof S ? unknown : SettingValues<S>);
