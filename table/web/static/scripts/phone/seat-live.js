// The fight as a seat has it: the players' steps, and a present in which its own are whole.

import { Live } from "../live.js";
import { Denied, get, pause } from "../server.js";

const LOOK_MILLISECONDS = 2000;

export class SeatLive extends Live {
  /** @type {SeatTable} */
  seat = { scene: { heading: "", cards: [] }, characters: [], is_asked: false };
  #scene = this.seat.scene;
  #known = "";
  #looking = Promise.resolve(false);

  /**
   * @override
   * @param {number} step
   */
  async scene(step) {
    if (step !== this.points.at(-1)?.[0]) return super.scene(step);
    await this.#look();
    return this.#scene;
  }

  /**
   * A private question, or a secret character's turn, is in no event of the players'. So it keeps looking.
   * @param {() => unknown} onChange
   * @returns {Promise<void>} once the seat is revoked
   */
  async keepLooking(onChange) {
    for (;;) {
      await pause(LOOK_MILLISECONDS);
      try {
        if (!document.hidden && (await this.#look())) onChange();
      } catch (error) {
        if (error instanceof Denied && error.code === "wrong-key") return; // of any other, the feed tells
      }
    }
  }

  /** Whether anything has changed. One look at a time, so that an old answer never follows a newer one. */
  #look() {
    const look = async () => {
      /** @type {SeatTable} */
      const seat = await get("seat");
      const known = JSON.stringify([seat, this.news.seq]);
      if (known === this.#known) return false;
      const { map, reminders } = this.news.scene; // the map's parts go by step, and only the news has disputes
      [this.seat, this.#known, this.#scene] = [seat, known, { ...seat.scene, map, reminders }];
      return true;
    };
    return (this.#looking = this.#looking.then(look, look));
  }
}
