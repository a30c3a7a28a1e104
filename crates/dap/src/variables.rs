//! The editor's variables and watches: registers, the program's data, BASIC's variables, switches and the text screen.

use std::collections::BTreeSet;

use dhr_applesoft::Variable;
use dhr_debugger::{Address, Debugger, Language, Register, basic};
use dhr_machine::{Machine, Switch};
use dhr_opcodes::{Instruction, Mode};
use dhr_program::{Program, Symbol, SymbolKind};
use dhr_session::{
    Command, Runner,
    console::{describe_flags, describe_number},
};
use serde_json::{Value, json};

use crate::{Result, memory::reference_to};

// The references of the scopes. BASIC's arrays follow them, each at its place in the list of variables.
const REGISTERS: usize = 1;
const DATA: usize = 2;
const BASIC: usize = 3;
const SWITCHES: usize = 4;
const SCREEN: usize = 5;
const FIRST_ARRAY: usize = 6;

const IO: std::ops::Range<u16> = 0xC000..0xC100;

pub fn scopes(debugger: &Debugger) -> Value {
    let own = match debugger.language() {
        Language::Basic => ("BASIC", BASIC),
        Language::Native => ("Data", DATA),
    };
    let scopes = [
        own,
        ("Registers", REGISTERS),
        ("Switches", SWITCHES),
        ("Text screen", SCREEN),
    ];
    let scope = |(name, reference): (&str, usize)| {
        json!({
            "name": name,
            "variablesReference": reference,
            "expensive": false,
        })
    };
    json!({ "scopes": scopes.map(scope) })
}

pub fn list(reference: usize, debugger: &Debugger) -> Result<Vec<Value>> {
    let machine = debugger.machine();
    Ok(match reference {
        REGISTERS => registers(machine),
        DATA => (debugger.symbols().programs())
            .flat_map(|program| data_symbols(program, machine))
            .map(|symbol| byte_at(&symbol.name, symbol.value, machine))
            .collect(),
        BASIC => (basic_variables(machine).iter().enumerate())
            .map(|(index, variable)| basic_variable(index, variable))
            .collect(),
        SWITCHES => {
            let state = |switch| {
                if machine.switches().get(switch) {
                    "on"
                } else {
                    "off"
                }
            };
            Vec::from(Switch::ALL.map(|switch| plain(switch.name(), state(switch))))
        }
        SCREEN => (machine.text().iter().enumerate())
            .map(|(row, text)| plain(&format!("{row:02}"), text.trim_end()))
            .collect(),
        _ => {
            let variables = basic_variables(machine);
            let array = (reference.checked_sub(FIRST_ARRAY)).and_then(|at| variables.get(at));
            let array = array.ok_or(format!("there are no variables under {reference}"))?;
            (array.values.iter().enumerate())
                .map(|(index, value)| plain(&array.name_of(index), &value.to_string()))
                .collect()
        }
    })
}

/// Changes a register, or a byte of the program's data. The value is an expression.
pub fn set(reference: usize, name: &str, value: &str, runner: &mut Runner) -> Result<Value> {
    let debugger = &runner.session.debugger;
    // An editor starts the user off with the value as it was shown, in both hex and decimal.
    let text = value.split_once(" #").filter(|(hex, _)| is_hex(hex));
    let number = debugger.expression(text.map_or(value, |(hex, _)| hex))?;
    let number = number.value(debugger.machine());
    let byte = u8::try_from(number).map_err(|_| format!("{number} does not fit in a byte"));
    let command = match (reference, name.parse()) {
        (REGISTERS, Ok(Register::Pc)) => {
            let address = u16::try_from(number).map_err(|_| "the address is outside memory")?;
            Command::Set(vec![(Register::Pc, address)])
        }
        (REGISTERS, Ok(register)) => Command::Set(vec![(register, byte?.into())]),
        (DATA, _) => Command::Poke {
            at: debugger.symbols().address(name)?,
            bytes: vec![byte?],
        },
        _ => return Err(format!("{name} cannot be changed here").into()),
    };
    runner.finish(command)?;
    Ok(json!({ "value": describe_number(number) }))
}

/// A BASIC variable, a label with the byte that is there, or any other expression of the console's.
pub fn evaluate(text: &str, debugger: &Debugger) -> Result<Value> {
    let (text, machine) = (text.trim(), debugger.machine());
    let variable = if debugger.language() == Language::Basic
        && let Some(variable) = find_basic(text, machine)
    {
        variable
    } else if let Some(address) = debugger.symbols().user_value(text) {
        let mut variable = byte_at(text, address, machine);
        let byte = describe_number(machine.peek(address).into());
        variable["value"] = format!("${address:04X} holds {byte}").into();
        variable
    } else {
        let value = debugger.expression(text)?.value(machine);
        let mut variable = plain(text, &describe_number(value));
        variable["memoryReference"] = u16::try_from(value).ok().map(reference_to).into();
        variable
    };
    Ok(json!({
        "result": variable["value"],
        "variablesReference": variable["variablesReference"],
        "indexedVariables": variable["indexedVariables"],
        "memoryReference": variable["memoryReference"],
    }))
}

fn plain(name: &str, value: &str) -> Value {
    json!({ "name": name, "value": value, "variablesReference": 0 })
}

fn is_hex(text: &str) -> bool {
    (text.strip_prefix('$')).is_some_and(|digits| u16::from_str_radix(digits, 16).is_ok())
}

fn registers(machine: &Machine) -> Vec<Value> {
    use Register::{A, P, Pc, S, X, Y};
    let registers = machine.registers();
    let mut rows = Vec::from([Pc, A, X, Y, S, P].map(|register| {
        let value = describe_number(register.get(registers).into());
        plain(&register.to_string(), &value)
    }));
    rows[0]["memoryReference"] = reference_to(registers.pc).into();
    rows.push(plain("flags", &describe_flags(registers.p)));
    rows.push(plain("cycles", &machine.cycles().to_string()));
    rows
}

fn byte_at(name: &str, address: u16, machine: &Machine) -> Value {
    let byte = Address::from(address).peek(machine);
    let mut variable = plain(name, &describe_number(byte.into()));
    variable["memoryReference"] = reference_to(address).into();
    variable["evaluateName"] = format!("[{name}]").into();
    variable
}

/// The user's labels that are not on code, and their equates that an instruction uses as the address of data.
fn data_symbols<'a>(program: &'a Program, machine: &Machine) -> Vec<&'a Symbol> {
    let (mut code, mut operands) = (BTreeSet::new(), BTreeSet::new());
    for span in program.spans.iter().filter(|span| span.is_code) {
        code.insert(span.address);
        let instruction = Instruction::decode(span.address, |address| machine.peek(address));
        if names_data(instruction) {
            operands.insert(instruction.operand());
        }
    }
    let is_data = |symbol: &&Symbol| {
        let is_built_in = (symbol.defined).is_some_and(|at| program.files[at.file].built_in);
        let is_address = match symbol.kind {
            SymbolKind::Label => !code.contains(&symbol.value),
            SymbolKind::Constant => operands.contains(&symbol.value),
            SymbolKind::Local => false,
        };
        is_address && !is_built_in && !IO.contains(&symbol.value)
    };
    program.symbols.iter().filter(is_data).collect()
}

fn names_data(instruction: Instruction) -> bool {
    use dhr_opcodes::Mnemonic::{Jmp, Jsr};
    let opcode = instruction.opcode();
    instruction.bytes().len() > 1
        && !matches!(opcode.mode, Mode::Immediate | Mode::Relative)
        && !matches!(opcode.mnemonic, Jmp | Jsr)
}

fn basic_variables(machine: &Machine) -> Vec<Variable> {
    dhr_applesoft::variables(&basic::memory(machine))
}

fn basic_variable(index: usize, variable: &Variable) -> Value {
    if let ([], [value]) = (&variable.bounds[..], &variable.values[..]) {
        return plain(&variable.name, &value.to_string());
    }
    let bounds: Vec<_> = variable.bounds.iter().map(u16::to_string).collect();
    json!({
        "name": format!("{}()", variable.name),
        "value": format!("DIM {}({})", variable.name, bounds.join(",")),
        "variablesReference": FIRST_ARRAY + index,
        "indexedVariables": variable.values.len(),
    })
}

/// A simple variable, an array, or an element whose subscripts are numbers.
fn find_basic(text: &str, machine: &Machine) -> Option<Value> {
    let variables = basic_variables(machine);
    let (name, subscripts) = text.split_once('(').unwrap_or((text, ""));
    let mut named = (variables.iter().enumerate()).filter(|(_, one)| one.is_called(name));
    let (index, variable) =
        named.find(|(_, one)| subscripts.is_empty() || !one.bounds.is_empty())?;
    if matches!(subscripts, "" | ")") {
        return Some(basic_variable(index, variable));
    }
    let wanted = format!("{}({}", variable.name, subscripts.replace(' ', ""));
    let element = (0..variable.values.len()).find(|&at| variable.name_of(at) == wanted)?;
    Some(plain(&wanted, &variable.values[element].to_string()))
}
