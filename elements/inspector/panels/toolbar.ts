import { button, make } from '../dom.ts';
import type { InspectorHost } from '../host.ts';
import type { Panel } from './panel.ts';
import { Exports } from '../save/exports.ts';
import { TOOLS, type Session, type Tool } from '../session.ts';

const LABELS: Record<Tool, [verb: string, unit: string]> = {
  position: ['Move', 'm'],
  rotation: ['Rotate', '°'],
  scale: ['Scale', '×'],
};

/** The tools, undo and saving, with their keys. */
export class Toolbar implements Panel {
  readonly element: HTMLElement;

  private readonly tools: HTMLButtonElement[];
  private readonly step = make('input', { type: 'number', min: '0', step: 'any', ariaLabel: 'Snapping step' });
  private readonly unit = make('span', { className: 'unit' });
  private readonly undo: HTMLButtonElement;
  private readonly redo: HTMLButtonElement;
  private readonly save: HTMLButtonElement;
  private readonly bake: HTMLButtonElement;
  private readonly exports: Exports;
  private shownTool: Tool | undefined;

  constructor(
    host: InspectorHost,
    private readonly session: Session,
  ) {
    const { step } = this;
    const exports = (this.exports = new Exports(session));
    this.tools = TOOLS.map((tool, i) => button(LABELS[tool][0], `Key ${i + 1}`, () => session.use(tool)));
    const snap = make('input', { type: 'checkbox', checked: session.snapping });
    snap.onchange = () => (session.snapping = snap.checked);
    step.onchange = () => {
      if (step.valueAsNumber > 0) session.steps[session.tool] = step.valueAsNumber;
      else step.valueAsNumber = session.steps[session.tool];
    };
    this.undo = button('Undo', 'Ctrl+Z', () => session.undo());
    this.redo = button('Redo', 'Ctrl+Shift+Z', () => session.redo());
    this.save = button('Save', 'Ctrl+S', () => exports.savePage());
    this.bake = button('Export bake', 'For the src of <acoustic-field>', () => exports.saveBake());
    const close = button('×', 'F10', () => (host.open = host.toggleAttribute('open', false)));
    close.ariaLabel = 'Close';
    const group = (...children: Node[]): HTMLElement => make('div', { className: 'group' }, ...children);
    const bar = make(
      'div',
      { className: 'toolbar' },
      group(...this.tools),
      group(make('label', { title: 'Shift does the opposite' }, snap, 'Snap'), step, this.unit),
      group(this.undo, this.redo),
      group(this.save, this.bake, close),
    );
    this.element = make('div', { className: 'top' }, bar, exports.status);
  }

  refresh(): void {
    const { tool, steps, history } = this.session;
    if (tool !== this.shownTool) {
      this.shownTool = tool;
      this.tools.forEach((each, i) => (each.ariaPressed = String(TOOLS[i] === tool)));
      this.step.valueAsNumber = steps[tool];
      this.unit.textContent = LABELS[tool][1];
    }
    this.undo.disabled = !history.canUndo;
    this.redo.disabled = !history.canRedo;
    this.save.classList.toggle('due', history.unsaved.size > 0);
    this.bake.disabled = !this.exports.acousticField;
  }

  onKey(event: KeyboardEvent, overlay: Element): void {
    const { session } = this;
    const path = event.composedPath();
    const [target] = path;
    const isEditable = target instanceof HTMLElement && (target.isContentEditable || target.matches('input, textarea'));
    if (event.altKey || (isEditable && !path.includes(overlay))) return;
    const key = `${event.ctrlKey || event.metaKey ? 'ctrl+' : ''}${event.key?.toLowerCase()}`;
    // An attribute's input has its own undo until what is typed there has been entered.
    const typing = target instanceof HTMLInputElement && target.type !== 'checkbox';
    const unentered = typing && target.value !== target.defaultValue;
    if (key === 'ctrl+s') {
      if (typing) target.blur();
      void this.exports.savePage();
    } else if (key === 'ctrl+y' && !unentered) session.redo();
    else if (key === 'ctrl+z' && !unentered && event.shiftKey) session.redo();
    else if (key === 'ctrl+z' && !unentered) session.undo();
    else if (TOOLS[Number(key) - 1] && !typing) session.use(TOOLS[Number(key) - 1]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
