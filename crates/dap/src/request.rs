//! The requests that are understood, with the arguments that matter here.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

/// What a response must repeat of its request.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Header {
    pub seq: i64,
    pub command: String,
}

#[derive(Debug, Deserialize)]
#[serde(
    tag = "command",
    content = "arguments",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum Request {
    Initialize {
        lines_start_at1: Option<bool>,
        columns_start_at1: Option<bool>,
    },
    Launch(Launch),
    ConfigurationDone {},
    Restart {},
    Disconnect {},

    SetBreakpoints {
        source: Source,
        #[serde(default)]
        breakpoints: Vec<LineBreakpoint>,
    },
    SetFunctionBreakpoints {
        breakpoints: Vec<FunctionBreakpoint>,
    },
    SetInstructionBreakpoints {
        breakpoints: Vec<InstructionBreakpoint>,
    },
    DataBreakpointInfo {
        name: String,
    },
    SetDataBreakpoints {
        breakpoints: Vec<DataBreakpoint>,
    },
    SetExceptionBreakpoints {
        #[serde(default)]
        filters: Vec<String>,
    },

    Continue {},
    ReverseContinue {},
    Pause {},
    Next(Step),
    StepIn(Step),
    StepOut {},
    StepBack(Step),

    Threads {},
    StackTrace {
        start_frame: Option<usize>,
        levels: Option<usize>,
    },
    Source {
        source_reference: usize,
    },
    Scopes {},
    Variables {
        variables_reference: usize,
        start: Option<usize>,
        count: Option<usize>,
    },
    SetVariable {
        variables_reference: usize,
        name: String,
        value: String,
    },
    Evaluate {
        expression: String,
        context: Option<String>,
    },
    ReadMemory {
        #[serde(flatten)]
        at: MemoryPlace,
        count: usize,
    },
    WriteMemory {
        #[serde(flatten)]
        at: MemoryPlace,
        data: String,
    },
    Disassemble {
        #[serde(flatten)]
        at: MemoryPlace,
        instruction_offset: Option<i32>,
        instruction_count: u16,
    },
}

impl Request {
    pub fn parse(header: &Header, arguments: &Value) -> Result<Self, String> {
        let arguments = match arguments {
            Value::Null => &json!({}),
            given => given,
        };
        let command = &header.command;
        Self::deserialize(json!({ "command": command, "arguments": arguments })).map_err(|error| {
            let error = error.to_string();
            if error.starts_with(&format!("unknown variant `{command}`")) {
                format!("the request '{command}' is not supported")
            } else {
                format!("{command}: {error}")
            }
        })
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Launch {
    pub program: PathBuf,
    /// Opened after the program: more disks, or data.
    #[serde(default)]
    pub files: Vec<PathBuf>,
    pub symbols: Option<PathBuf>,
    #[serde(default)]
    pub roms: Vec<PathBuf>,
    pub prodos: Option<PathBuf>,
    #[serde(default)]
    pub stop_on_entry: bool,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    pub path: Option<PathBuf>,
    #[serde(rename = "sourceReference")]
    pub reference: Option<usize>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BreakOptions {
    pub condition: Option<String>,
    pub hit_condition: Option<String>,
    pub log_message: Option<String>,
}

#[derive(Debug, Deserialize)]
pub struct LineBreakpoint {
    pub line: u32,
    #[serde(flatten)]
    pub options: BreakOptions,
}

#[derive(Debug, Deserialize)]
pub struct FunctionBreakpoint {
    pub name: String,
    #[serde(flatten)]
    pub options: BreakOptions,
}

#[derive(Debug, Deserialize)]
pub struct InstructionBreakpoint {
    #[serde(flatten)]
    pub at: MemoryPlace,
    #[serde(flatten)]
    pub options: BreakOptions,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DataBreakpoint {
    pub data_id: String,
    pub access_type: Option<AccessType>,
    #[serde(flatten)]
    pub options: BreakOptions,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum AccessType {
    Read,
    Write,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MemoryPlace {
    #[serde(alias = "instructionReference")]
    pub memory_reference: String,
    pub offset: Option<i32>,
}

/// What the editor gives back as a [`MemoryPlace`].
pub fn reference_to(address: u16) -> String {
    format!("0x{address:04X}")
}

#[derive(Debug, Deserialize)]
pub struct Step {
    granularity: Option<String>,
}

impl Step {
    pub fn is_by_instruction(&self) -> bool {
        self.granularity.as_deref() == Some("instruction")
    }
}
