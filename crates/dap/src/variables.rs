//! The editor's variables and watches: registers, the program's data, BASIC's variables, switches and the text screen.

use dhr_applesoft::Variable;
use dhr_debugger::{Debugger, Language, Register, basic};
use dhr_machine::{Machine, Switch};

use dhr_session::{
    Command, Runner,
    console::{describe_flags, describe_number},
};
use serde_json::{Value, json};

use crate::{
    Result,
    data::{self, Datum, Shape},
    request::reference_to,
    sources::is_c,
};

// The references of the scopes. BASIC's arrays and the data's tables follow them, each at its
// place in its list.
const REGISTERS: usize = 1;
const DATA: usize = 2;
const BASIC: usize = 3;
const SWITCHES: usize = 4;
const SCREEN: usize = 5;
const FIRST_ARRAY: usize = 6;
const FIRST_TABLE: usize = 0x1_0000;

const BYTES_IN_SUMMARY: usize = 8;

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
    let unknown = || format!("there are no variables under {reference}");
    Ok(match reference {
        REGISTERS => registers(machine),
        DATA => (data::all(debugger).iter().enumerate())
            .map(|(index, one)| datum(index, one, machine))
            .collect(),
        FIRST_TABLE.. => {
            let data = data::all(debugger);
            let table = data.get(reference - FIRST_TABLE).ok_or_else(unknown)?;
            (table.bytes(machine).into_iter().enumerate())
                .map(|(index, byte)| plain(&index.to_string(), &describe_number(byte.into())))
                .collect()
        }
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
            let array = array.ok_or_else(unknown)?;
            (array.values.iter().enumerate())
                .map(|(index, value)| plain(&array.name_of(index), &value.to_string()))
                .collect()
        }
    })
}

/// Changes a register, or a number or a table's byte in the program's data. The value is an expression.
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
        (DATA | FIRST_TABLE.., _) => store(reference, name, number, debugger)?,
        _ => return Err(format!("{name} cannot be changed here").into()),
    };
    runner.finish(command)?;
    Ok(json!({ "value": describe_number(number) }))
}

fn store(reference: usize, name: &str, number: i64, debugger: &Debugger) -> Result<Command> {
    let data = data::all(debugger);
    let found = match reference.checked_sub(FIRST_TABLE) {
        Some(index) => data.get(index),
        None => data.iter().find(|datum| datum.name == name),
    };
    let (address, size) = match (
        found.map(|datum| (datum.address, datum.shape)),
        name.parse::<u16>(),
    ) {
        (Some((address, Shape::Number(size))), _) => (address, usize::from(size)),
        (Some((address, Shape::Table(size))), Ok(index)) if index < size => {
            (address.wrapping_add(index), 1)
        }
        _ => return Err(format!("{name} cannot be changed here").into()),
    };
    if number >> (8 * size) != 0 {
        return Err(format!("{number} does not fit in {} bits", 8 * size).into());
    }
    Ok(Command::Poke {
        at: address.into(),
        bytes: number.to_le_bytes()[..size].into(),
    })
}

/// A variable of BASIC or of the program's data, or any other expression of the console's.
pub fn evaluate(text: &str, is_hover: bool, debugger: &Debugger) -> Result<Value> {
    let (text, machine) = (text.trim(), debugger.machine());
    let is_basic = debugger.language() == Language::Basic;
    let data = data::all(debugger);
    let variable = if is_basic && let Some(variable) = find_basic(text, machine) {
        variable
    } else if let Some(index) = data.iter().position(|datum| datum.name == text) {
        datum(index, &data[index], machine)
    } else {
        // The console would take `n` for a flag, `x` for a register and `DEC` for a number.
        let is_c = debugger.next().source.is_some_and(|line| is_c(&line));
        let is_word =
            text.starts_with(char::is_alphabetic) && text.chars().all(char::is_alphanumeric);
        let is_register = text.parse::<Register>().is_ok() && !is_basic && !is_c;
        if is_word
            && (is_hover || is_c || is_basic)
            && !is_register
            && debugger.symbols().value_of(text).is_none()
        {
            let kind = if is_c { "global variable" } else { "variable" };
            return Err(format!("there is no {kind} called {text}").into());
        }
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

fn datum(index: usize, datum: &Datum, machine: &Machine) -> Value {
    let bytes = datum.bytes(machine);
    let mut variable = match datum.shape {
        Shape::Number(_) => {
            let number = (bytes.iter().rev()).fold(0, |high, &low| high << 8 | i64::from(low));
            plain(&datum.name, &describe_number(number))
        }
        Shape::Table(_) => {
            let mut shown: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
            if shown.len() > BYTES_IN_SUMMARY {
                shown.splice(BYTES_IN_SUMMARY.., ["…".into()]);
            }
            let mut table = plain(&datum.name, &shown.join(" "));
            table["variablesReference"] = (FIRST_TABLE + index).into();
            table
        }
    };
    variable["memoryReference"] = reference_to(datum.address).into();
    variable["evaluateName"] = datum.name.as_str().into();
    variable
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
