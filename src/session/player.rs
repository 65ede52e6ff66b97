//! Playing, pausing and scrubbing: which step the run should be at.

use super::Session;
use crate::Key;

#[derive(Default)]
pub struct Player {
    pub target: u32,
    pub playing: bool,
    /// Whether the target was reached by single steps, so that the next one counts from it.
    stepping: bool,
    /// From 0 to 1. The step goes as its square, since most learning happens early.
    clock: f64,
}

impl Session {
    /// The step that the run is at, or is heading for.
    pub(super) fn position(&self) -> u32 {
        self.player.target.min(self.timeline.end())
    }

    pub fn seek(&mut self, step: u32) {
        let steps = self.run().plan().steps();
        let target = step.min(steps);
        self.player = Player {
            target,
            playing: false,
            stepping: false,
            clock: (f64::from(target) / f64::from(steps)).sqrt(),
        };
        self.arrived = false;
    }

    /// Moves by a few steps either way. Presses add up, even if they come faster than the run follows.
    pub fn step(&mut self, by: i32) {
        if !self.player.stepping {
            self.pause();
        }
        self.seek(self.position().saturating_add_signed(by));
        self.player.stepping = true;
    }

    /// Stops where the run has got to, even part-way through a seek.
    pub fn pause(&mut self) {
        if self.player.playing || !self.arrived {
            self.seek(self.run().step());
        }
    }

    /// From the present step, or from the start once the run has ended.
    pub fn play(&mut self) {
        self.seek(if self.position() == self.timeline.end() { 0 } else { self.position() });
        self.player.playing = true;
        self.advance_clock(0.0);
    }

    pub fn replay(&mut self) {
        self.seek(0);
        self.play();
    }

    /// Moves the clock on by `elapsed`, then trains for about `budget`. True if the run has caught up.
    /// All times are in milliseconds, and `now` reads the caller's clock.
    pub fn train(&mut self, elapsed: f64, budget: f64, mut now: impl FnMut() -> f64) -> bool {
        let end = now() + budget;
        self.advance_clock(elapsed);
        while self.work() {
            if now() > end {
                return false;
            }
        }
        true
    }

    /// Moves a playing run's target on by `elapsed` milliseconds.
    fn advance_clock(&mut self, elapsed: f64) {
        if !self.player.playing {
            return;
        }
        let clock = match self.link.get(Key::Speed).as_str() {
            "slow" => self.player.clock + elapsed / 30_000.0,
            "normal" => self.player.clock + elapsed / 7_000.0,
            "fast" => self.player.clock + elapsed / 2_000.0,
            _ => 1.0,
        };
        let clock = clock.min(1.0);
        let target = (f64::from(self.run().plan().steps()) * clock * clock) as u32;
        self.player =
            Player { target: target.max(self.player.target), playing: true, stepping: false, clock };
        self.arrived = false;
    }
}
