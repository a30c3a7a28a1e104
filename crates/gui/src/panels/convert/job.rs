//! The thread that reads an image and converts it, again whenever the options change.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

use dhr_picture::{Conversion, Options, Picture, RgbaImage};

/// The longer side of the small copy that is shown for cropping.
const THUMBNAIL_SIZE: u32 = 480;

pub enum Source {
    File(PathBuf),
    Pasted(RgbaImage),
}

pub enum Report {
    Read {
        size: [u32; 2],
        thumbnail: RgbaImage,
    },
    /// The first preview, and later the finished picture.
    Converted(Converted),
    /// From 0 to 1.
    Progress(f32),
    Failed(String),
}

pub struct Converted {
    pub options: Options,
    pub picture: Picture,
    pub is_exact: bool,
    pub is_done: bool,
}

/// Dropping it ends the thread.
pub struct Job {
    requests: Sender<Options>,
    reports: Receiver<Report>,
}

impl Job {
    pub fn start(source: Source, options: Options, egui: egui::Context) -> Self {
        let ((requests, wanted), (sender, reports)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            let report = |report| {
                _ = sender.send(report);
                egui.request_repaint();
            };
            if let Err(why) = read(source).and_then(|image| work(&image, &wanted, report)) {
                report(Report::Failed(why));
            }
        });
        let job = Self { requests, reports };
        job.convert(options);
        job
    }

    pub fn convert(&self, options: Options) {
        _ = self.requests.send(options);
    }

    pub fn reports(&self) -> Vec<Report> {
        self.reports.try_iter().collect()
    }
}

fn read(source: Source) -> Result<RgbaImage, String> {
    match source {
        Source::Pasted(image) => Ok(image),
        Source::File(path) => {
            let file = dhr_host::read(&path, dhr_picture::MAX_FILE_BYTES);
            let image = dhr_picture::decode(&file.map_err(|error| error.to_string())?);
            image.map_err(|error| format!("{}: {error}", path.display()))
        }
    }
}

fn work(
    image: &RgbaImage,
    wanted: &Receiver<Options>,
    report: impl Fn(Report),
) -> Result<(), String> {
    let mut next = wanted.recv().ok();
    let mut has_thumbnail = false;
    while let Some(options) = next {
        let mut conversion = Conversion::start(image, &options).map_err(|it| it.to_string())?;
        let show = |conversion: &Conversion| {
            report(Report::Converted(Converted {
                options,
                picture: conversion.picture(),
                is_exact: conversion.is_exact(),
                is_done: conversion.is_done(),
            }));
        };
        show(&conversion);
        if !std::mem::replace(&mut has_thumbnail, true) {
            report(Report::Read {
                size: image.dimensions().into(),
                thumbnail: dhr_picture::thumbnail(image, THUMBNAIL_SIZE),
            });
        }
        // The steps between are not shown, because the search is noisy until it cools.
        next = wanted.try_iter().last();
        while next.is_none() && !conversion.is_done() {
            conversion.improve();
            if conversion.is_done() {
                show(&conversion);
            } else {
                report(Report::Progress(conversion.progress()));
            }
            next = wanted.try_iter().last();
        }
        next = next.or_else(|| wanted.recv().ok());
    }
    Ok(())
}
