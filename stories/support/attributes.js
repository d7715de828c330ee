import { nothing } from 'lit';
import { Directive, directive } from 'lit/directive.js';

class Attributes extends Directive {
  written = {};

  render() {
    return nothing;
  }

  update({ element }, [values]) {
    for (const name of Object.keys({ ...this.written, ...values })) {
      const value = values[name];
      // Setting an attribute always applies, which would put a steered camera back or reload a file.
      if (value === this.written[name]) continue;
      // `hidden` is the platform's own, which even "off" turns on.
      if (value === undefined || value === '' || (name === 'hidden' && !value)) element.removeAttribute(name);
      else element.setAttribute(name, value === true ? '' : value === false ? 'off' : value);
    }
    this.written = { ...values };
    return nothing;
  }
}

/** Writes a story's arguments to a tag as its attributes: `<meep-box ${attributes(args)}>`. */
export const attributes = directive(Attributes);
