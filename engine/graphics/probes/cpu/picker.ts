/** Draws one of several things by weight. */
export class Picker {
  total = 0;
  /** Where in its share the last draw fell, from 0 to 1. It is as good as a new random number. */
  rest = 0.5;

  private sums = new Float64Array(1);
  private count = 0;

  weigh(count: number, weightOf: (index: number) => number): this {
    if (this.sums.length <= count) this.sums = new Float64Array(count + 1);
    const { sums } = this;
    for (let i = 0; i < count; i++) {
      const weight = weightOf(i);
      sums[i + 1] = sums[i] + (weight > 0 && weight < Infinity ? weight : 0);
    }
    this.count = count;
    this.total = sums[count];
    return this;
  }

  chanceOf(index: number): number {
    return this.total && (this.sums[index + 1] - this.sums[index]) / this.total;
  }

  /** `random` is from 0 up to 1. Something must have weight. */
  draw(random: number): number {
    const { sums } = this;
    const wanted = random * this.total;
    let low = 0;
    for (let high = this.count - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (sums[middle + 1] > wanted) high = middle;
      else low = middle + 1;
    }
    this.rest = (wanted - sums[low]) / (sums[low + 1] - sums[low]);
    return low;
  }
}
