/** Something that can be pressed or chosen. */
export interface Control {
  /** Its technical name, such as `btn[23]` or `SPOP-OPTION1`. */
  name: string;
  label: string;
  tooltip?: string;
  icon?: string;
  /** The function code, where SAP GUI shows it: toolbars and menus of controls. */
  code?: string;
  /** For a menu item, the menus above it. */
  menus?: string[];
}

export type Action =
  /** Moves what is in view, as reading a table must. A table control or list does that by a round trip. */
  | { kind: 'scroll'; reachesServer?: boolean }
  /** Picks a tab, moves the cursor, expands a node, opens a menu. */
  | { kind: 'navigate'; label: string }
  /** Types, ticks or, with `selects`, only marks rows. `commands` go into the command field or one like it. */
  | { kind: 'edit'; label: string; commands?: string[]; selects?: boolean }
  /** Runs text as the command field would. */
  | { kind: 'command'; text: string }
  /** `button` is the toolbar button that the key stands for, if there is one. */
  | { kind: 'key'; vkey: number; name: string; button?: Control }
  | { kind: 'function'; control: Control }
  /** Drills down into a cell or tree node, which `control` describes. A `link` takes one click, as a button does. */
  | { kind: 'open'; label: string; control?: Control; link?: boolean }
  /** Fills in and sends the logon screen of a connection that we opened. */
  | { kind: 'logon' };

/** Where a session is. */
export interface Place {
  system: string;
  client: string;
  transaction: string;
  /** Of the active window, a popup included. */
  program: string;
  screen: number;
  /** The programs that led here since the transaction began, and this one. A report's list is another program's. */
  programs: string[];
}

/** What the guard is told of the session at the moment of an action. */
export interface Situation extends Place {
  /** What the command field holds. */
  command: string;
  /** `opener` is our action in the main window that led to it. */
  popup?: { questionReadable: boolean; opener?: Action };
  /** The text that we last put the cursor on, which F2 chooses. */
  cursor?: string;
  /** The type of the message in the status bar or a popup, or of one that value help has wiped off unanswered. */
  messageType: string;
  /** The message or popup in front is the answer to a harmless action of ours, so no save waits behind it. */
  harmlessCause: boolean;
  /** The screen holds unsaved input that a person typed. */
  userInput: boolean;
  /** So may a document that is open behind this screen, as after a drill-down. */
  userInputBehind: boolean;
}

export interface Commit {
  class: 'commit';
  /**
   * - `saves`: writes the document.
   * - `changes`: another known change, or logging off.
   * - `discards`: loses what a person typed.
   * - `unknown`: merely not known to be harmless.
   */
  effect: 'saves' | 'changes' | 'discards' | 'unknown';
  /** For the person who is asked. */
  reason: string;
}

export type Verdict = { class: 'view' | 'edit' } | Commit;
