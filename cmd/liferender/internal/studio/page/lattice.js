// Goes between cells and the page, which is the plane as it is drawn. The page's
// unit is the width of a cell. The numbers are those of cells.Lattice.

/** @import {Point} from "./gestures.js" */

class Lattice {
  /**
   * @param {number} lean how far each row lies to the left of the one above
   * @param {number} rise the distance from one row to the next
   */
  constructor(lean, rise) {
    this.lean = lean;
    this.rise = rise;
  }

  /** @param {Point} place in cells */
  onPage({ x, y }) {
    return { x: x - y * this.lean, y: y * this.rise };
  }

  /** @param {Point} place on the page */
  inCells({ x, y }) {
    return { x: x + (y / this.rise) * this.lean, y: y / this.rise };
  }

  /**
   * Returns the cell whose centre is nearest. Towards its corners, a hexagon is
   * not the one that rounding down would give.
   * @param {Point} place in cells
   */
  cellAt(place) {
    const around = [0, -1, 1].flatMap((dy) => [0, -1, 1].map((dx) => ({ x: Math.floor(place.x) + dx, y: Math.floor(place.y) + dy })));
    const distances = around.map((cell) => this.onPage({ x: cell.x + 0.5 - place.x, y: cell.y + 0.5 - place.y })).map(({ x, y }) => Math.hypot(x, y));
    return around[distances.indexOf(Math.min(...distances))];
  }
}

const [squares, hexagons] = [new Lattice(0, 1), new Lattice(1 / 2, 97 / 112)];

/** @param {{hexagons?: boolean}} clip */
export const latticeOf = (clip) => (clip.hexagons ? hexagons : squares);
