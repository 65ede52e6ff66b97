// The clock that moves pictures of video on, a frame at each beat.

const BEAT_MILLISECONDS = 160;

export class FilmClock {
  beat = 0;
  /** Whether the reader wants pictures to move. */
  playing: boolean;
  private timer = 0;
  private readonly update: () => void;

  constructor(playing: boolean, update: () => void) {
    this.playing = playing;
    this.update = update;
  }

  /** The clock runs only while there is video to be seen. */
  setVisible(visible: boolean): void {
    const runs = visible && this.playing;
    if (runs === (this.timer !== 0)) return;
    window.clearInterval(this.timer);
    const advance = (): void => {
      this.beat++;
      this.update();
    };
    this.timer = runs ? window.setInterval(advance, BEAT_MILLISECONDS) : 0;
  }
}
