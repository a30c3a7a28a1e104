//! The options of `dhr run` that choose the cards and the frame rate.

use chrono::{NaiveDateTime, format::ParseErrorKind};
use dhr_machine::{CardKind, Config, Timing};

#[derive(clap::Args)]
pub struct Equipment {
    /// Put a mockingboard, mouse or clock in slot 1, 2, 4 or 5, or leave it empty [default: 2=mouse, 4=mockingboard]
    #[arg(long = "slot", value_name = "N=CARD", value_parser = slot)]
    slots: Vec<Slot>,
    /// The frame rate: 50 or 60
    #[arg(long, value_name = "RATE", default_value = "60", value_parser = timing)]
    hz: Timing,
    /// Add an RGB card's double hi-res modes, and show pictures on an RGB monitor
    #[arg(long)]
    rgb_card: bool,
    /// Start the clock card from this date and time, such as 2026-05-04T10:20
    #[arg(long, value_parser = date)]
    date: Option<NaiveDateTime>,
}

#[derive(Clone, Copy)]
struct Slot {
    number: usize,
    card: Option<CardKind>,
}

impl Equipment {
    pub fn config(&self) -> Config {
        let mut config = Config {
            timing: self.hz,
            rgb_card: self.rgb_card,
            ..Config::default()
        };
        for slot in &self.slots {
            config.slots[slot.number] = slot.card;
        }
        config.date = self.date.unwrap_or(config.date);
        config
    }

    /// Why some of the options have had no effect on the machine that was opened.
    pub fn warning(&self, opened: Config) -> Option<&'static str> {
        if ![Config::default(), opened].contains(&self.config()) {
            Some(
                "A snapshot keeps its own cards, frame rate and date, so the options for those are not used.",
            )
        } else if self.date.is_some() && !opened.slots.contains(&Some(CardKind::Clock)) {
            Some("--date is not used without a clock card. Add one with --slot 1=clock.")
        } else {
            None
        }
    }
}

fn slot(text: &str) -> Result<Slot, String> {
    let (number, name) = text
        .split_once('=')
        .ok_or("give a slot and a card, such as 5=mockingboard")?;
    let number = number
        .parse()
        .map_err(|_| "the slot must be a number, as in 5=mockingboard")?;
    let card = CardKind::ALL
        .iter()
        .copied()
        .find(|card| card.name().eq_ignore_ascii_case(name));
    if card.is_none() && !name.eq_ignore_ascii_case("empty") {
        return Err("the card must be mockingboard, mouse, clock or empty".into());
    }
    Config::check_slot(number, card).map_err(|error| error.to_string())?;
    Ok(Slot { number, card })
}

fn timing(text: &str) -> Result<Timing, &'static str> {
    let found = Timing::ALL
        .into_iter()
        .find(|timing| timing.hertz().to_string() == text);
    found.ok_or("a IIe runs at 50 or 60 Hz")
}

fn date(text: &str) -> Result<NaiveDateTime, &'static str> {
    let with_seconds = text.matches(':').count() > 1;
    let format = if with_seconds {
        "%Y-%m-%dT%H:%M:%S"
    } else {
        "%Y-%m-%dT%H:%M"
    };
    NaiveDateTime::parse_from_str(text, format).map_err(|error| match error.kind() {
        ParseErrorKind::OutOfRange => "there is no such date or time",
        _ => "give the date and time in full, such as 2026-05-04T10:20",
    })
}
